import fs from "node:fs";
import path from "node:path";
import { changeText, StudyError } from "@fight/analysis";
import {
  designExploration,
  type Effort,
  type Exploration,
  exploreBlocks,
  exploreData,
  FOUND_MARK,
  foundRules,
  runExploration,
  sampleName,
} from "@fight/analysis/explore";
import type { Rules } from "@fight/lang";
import type { LineUpOptions } from "../arguments/flags.ts";
import { readLineUp } from "../arguments/line-up.ts";
import { Failure, USAGE } from "../failure.ts";
import { openRules, referenceTo } from "../files/rules.ts";
import { writeFile } from "../files/writing.ts";
import { remark } from "../terminal/printing.ts";
import { checkPaths, type OutputOptions, printResult } from "./output.ts";
import { newSeed, openStudied, readChanges, replayCommand } from "./plan.ts";
import { exploringOnThreads } from "./threads.ts";

export interface ExploreOptions extends LineUpOptions, OutputOptions {
  effort: Effort;
  threads?: number;
  against?: string;
  keepSheets?: boolean;
  mend?: boolean;
}

function checkRulesFile(file: string, explored: Rules): void {
  const isExplored = explored.bundle.files.some((each) => path.resolve(each.path) === path.resolve(file));
  if (isExplored)
    throw new Failure(`${file} is among the rules that are explored. Write this to another file.`, USAGE);
  const text = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  if (text.trim() !== "" && !text.includes(FOUND_MARK))
    throw new Failure(
      `${file} holds rules of your own, which would be lost. Write this to another file.`,
      USAGE,
    );
}

/** The command that shows one of the strongest plan's matches, from the file that holds the plan. */
function replayText(
  { exploring, found }: Exploration,
  file: string,
  crowd: string[] | undefined,
  seed: string,
): string {
  const { setup, sides, rules, who } = exploring;
  const samples = sides[0]!.fighters.map((_, place) => sampleName(place));
  const others = Object.entries(setup.sides![0]!).flatMap(([role, names]) =>
    names
      .filter((name) => !sides[0]!.fighters.includes(name))
      .map((name) => ({ name, written: `${role}=${name}` })),
  );
  const own = [...samples, ...others.map(({ name }) => name)].map((name) => [name, "found"]);
  const bots = Object.entries(setup.bots!).filter(([name]) => !sides[0]!.fighters.includes(name));
  const turn = found?.method === "learned" ? found.mend?.found?.turn : undefined;
  const lineUp = [
    [...samples, ...others.map(({ written }) => written)].join("+"),
    ...sides.slice(1).map(({ fighters }, side) => who[side + 1] ?? fighters.join("+")),
  ];
  const changes = exploring.changes.filter(
    ({ name }) =>
      !sides[0]!.fighters.some((fighter) => name.toLowerCase().startsWith(`${fighter.toLowerCase()}.`)),
  );
  const played = {
    ...exploring,
    rules: { ...rules, name: file },
    who: lineUp,
    changes,
    setup: { ...setup, bots: Object.fromEntries([...bots, ...own]) },
  };
  return `${turn ? "To watch it under the mended rules" : "To watch it"}: ${replayCommand(played, seed, crowd)}`;
}

export async function explore(
  reference: string,
  who: readonly string[],
  options: ExploreOptions,
): Promise<void> {
  const { seed = newSeed(), effort, against, keepSheets, mend, crowd, out, threads } = options;
  const { rules } = openStudied(reference, options.variant);
  const rulesFile = out !== undefined && /\.fight$/i.test(out) ? out : undefined;
  const plan = {
    rules,
    who,
    changes: readChanges(options.set),
    seed,
    effort,
    against,
    keepsSheets: keepSheets,
    mends: mend,
  };
  const exploring = await designExploration(plan, (game, sides, changes) =>
    readLineUp(game, sides, { crowd, seed, set: changes.map(changeText) }),
  ).catch((error: unknown) =>
    Promise.reject(error instanceof StudyError ? new Failure(error.message, USAGE) : error),
  );
  checkPaths(options);
  const explored = openRules(reference);
  if (rulesFile) checkRulesFile(rulesFile, explored);

  const exploration = await exploringOnThreads(threads, (pool) => runExploration(exploring, pool));
  const text = rulesFile && foundRules(exploration, referenceTo(explored, rulesFile));
  if (text) writeFile(rulesFile, text);
  await printResult(
    { ...options, out: rulesFile ? undefined : out },
    () => exploreData(exploration),
    (charts) =>
      exploreBlocks(exploration, {
        charts,
        replayText: text ? (each) => replayText(exploration, rulesFile, crowd, each) : undefined,
      }),
  );
  if (text) remark(`Wrote ${rulesFile}.`);
}
