import { formats } from "@fight/documents";
import { type Command, Option } from "commander";
import { addDocumentOptions, addLineUpOptions, threadsOption } from "../arguments/flags.ts";
import type { ExploreOptions } from "../simulation/explore.ts";

const examples = `
Examples:
  fight explore destiny
  fight explore destiny --mend --out mended.fight --report explore.html
  fight explore arena --against headhunter --effort quick
  fight explore destiny Comet+Jinx Granite+Tundra --keep-sheets`;

export function addExplore(program: Command): void {
  const command = program
    .command("explore")
    .description("find the strongest plans and builds, and a change that mends one that dominates")
    .argument("<rules>", "a rules file or a bundled game");
  addDocumentOptions(
    addLineUpOptions(command),
    "text",
    [...formats, "json"],
    "the strongest plan as house rules",
  )
    .addOption(
      new Option("--effort <effort>", "how long to search")
        .choices(["quick", "normal", "deep"])
        .default("normal"),
    )
    .option("--seed <seed>", "get the same result each time")
    .addOption(threadsOption())
    .option("--against <strategy>", "look only for the first side's best reply to this strategy")
    .option("--keep-sheets", "leave the characters' sheets as they are, and search only how to play them")
    .addOption(
      new Option("--mend", "look for the smallest change that ends a plan's dominance").conflicts("against"),
    )
    .option("--report <file.html>", "write a page with charts and sample matches")
    .addOption(new Option("--json", "print the result as JSON").implies({ format: "json" }))
    .addHelpText("after", examples)
    .action(async (rules: string, who: string[], options: ExploreOptions) => {
      const { explore } = await import("../simulation/explore.ts");
      await explore(rules, who, options);
    });
}
