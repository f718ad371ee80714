import { formats } from "@fight/documents";
import { type Command, Option } from "commander";
import {
  addDocumentOptions,
  addLineUpOptions,
  collect,
  threadsOption,
  wholeNumberFrom,
} from "../arguments/flags.ts";
import type { SimulateOptions } from "../simulation/simulate.ts";

const examples = `
Examples:
  fight sim arena --by initiative
  fight sim arena --sweep starting_hp=4..10
  fight sim destiny --sweep damage/endurance=5..25:5 --report balance.html
  fight sim arena --sweep Area.head.damage=3..6
  fight sim destiny --sweep characters --league league.db
  fight sim house.fight --against destiny`;

export function addSim(program: Command): void {
  const command = program
    .command("sim")
    .description("play many matches between bots, to measure balance")
    .argument("<rules>", "a rules file or a bundled game");
  addDocumentOptions(addLineUpOptions(command), "text", [...formats, "json"])
    .option("--matches <count>", "how many to play of each case", wholeNumberFrom(1, 1e12), 10_000)
    .option("--seed <seed>", "get the same figures each time")
    .addOption(threadsOption())
    .option("--strategy <name>", "one for everyone, one for each side as a,b, or a seat's as NAME=a", collect)
    .option("--league <file>", "take the characters from this league")
    .option("--interpret", "play with the interpreter, which is slower and gives the same figures")
    .option("--by <field>", "split the wins by a character's field, or by each item of a list")
    .option(
      "--sweep <what>",
      "try each value of NAME=1..9 or NAME=a,b, for a setting, a field or TABLE.ROW.COLUMN; A/B=1..9 keeps their sum; `characters` sets each WHO against each",
      collect,
    )
    .addOption(
      new Option(
        "--against <rules>",
        "compare with these rules, such as the original of house rules",
      ).conflicts("sweep"),
    )
    .option("--report <file.html>", "write a page with charts and findings")
    .addOption(new Option("--json", "print the figures as JSON").implies({ format: "json" }))
    .addHelpText("after", examples)
    .action(async (rules: string, who: string[], options: SimulateOptions) => {
      const { simulate } = await import("../simulation/simulate.ts");
      await simulate(rules, who, options);
    });
}
