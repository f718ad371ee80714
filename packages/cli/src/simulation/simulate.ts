import {
  changeText,
  type Design,
  designStudy,
  runStudy,
  studyBlocks,
  studyData,
  StudyError,
} from "@fight/analysis";
import type { CharacterData, Game } from "@fight/runtime";
import { readLineUp } from "../arguments/line-up.ts";
import { Failure, USAGE } from "../failure.ts";
import { checkPaths, type OutputOptions, printResult } from "./output.ts";
import { type PlanOptions, readPlan, replayCommand } from "./plan.ts";
import { onThreads } from "./threads.ts";

export interface SimulateOptions extends PlanOptions, OutputOptions {
  league?: string;
  threads?: number;
}

/** Gives the league's characters as sheets for any game. Without `--league` there are none. */
async function rosterOf({
  league,
}: SimulateOptions): Promise<{ names: string[]; sheetsFor(game: Game): CharacterData[] }> {
  if (league === undefined) return { names: [], sheetsFor: () => [] };
  const { leagueCharacters, sheetFor } = await import("./league-characters.ts");
  const characters = await leagueCharacters(league);
  return {
    names: characters.map(({ name }) => name),
    sheetsFor: (game) => characters.map((each) => sheetFor(game, each)),
  };
}

async function readDesign(
  rules: string,
  sides: readonly string[],
  options: SimulateOptions,
): Promise<Design> {
  try {
    const plan = readPlan(rules, sides, options);
    const roster = await rosterOf(options);
    if (options.league !== undefined && sides.length === 0 && plan.vary?.kind !== "characters")
      throw new StudyError(
        "Name some of the league's characters, or add --sweep characters for all of them.",
      );
    const entrants = options.league === undefined ? undefined : roster.names;
    return await designStudy({ ...plan, entrants }, (game, who, changes) =>
      readLineUp(
        game,
        who,
        { crowd: options.crowd, seed: plan.seed, set: changes.map(changeText) },
        roster.sheetsFor(game),
      ),
    );
  } catch (error) {
    throw error instanceof StudyError ? new Failure(error.message, USAGE) : error;
  }
}

export async function simulate(
  rules: string,
  who: readonly string[],
  options: SimulateOptions,
): Promise<void> {
  const { threads, crowd } = options;
  const design = await readDesign(rules, who, options);
  checkPaths(options);
  const study = await onThreads(threads, design.matches * design.cases.length, (pool) =>
    runStudy(
      design,
      pool,
      options.league === undefined ? (each, seed) => replayCommand(each, seed, crowd) : undefined,
    ),
  );
  await printResult(
    options,
    () => studyData(study),
    (charts) => studyBlocks(study, charts),
  );
  if (study.problems.some(({ isLimit }) => !isLimit)) throw new Failure("");
}
