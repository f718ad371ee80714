import fs from "node:fs";
import {
  changeText,
  type Design,
  designStudy,
  runStudy,
  type Study,
  studyBlocks,
  studyData,
  StudyError,
} from "@fight/analysis";
import { type Format, jsonText, renderDocument } from "@fight/documents";
import type { CharacterData, Game } from "@fight/runtime";
import type { DocumentOptions } from "../arguments/flags.ts";
import { readLineUp } from "../arguments/line-up.ts";
import { Failure, USAGE } from "../failure.ts";
import { writeFile } from "../files/writing.ts";
import { deliver, remark, terminalText } from "../terminal/printing.ts";
import { type PlanOptions, readPlan, replayCommand } from "./plan.ts";
import { onThreads } from "./threads.ts";

export interface SimulateOptions extends PlanOptions, DocumentOptions<Format | "json"> {
  league?: string;
  threads?: number;
  report?: string;
}

/** This is checked first, so that a long run is not lost to a bad path, nor a rules file overwritten. */
function checkPaths({ report, out }: SimulateOptions): void {
  if (report !== undefined && !/\.html?$/i.test(report))
    throw new Failure(
      `--report writes a web page, so its name must end in .html, and ${report} does not.`,
      USAGE,
    );
  for (const file of [report ?? [], out ?? []].flat()) {
    const existed = fs.existsSync(file);
    writeFile(file, "", "a");
    if (!existed) fs.rmSync(file);
  }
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

async function studyText(study: Study, { format, out }: DocumentOptions<Format | "json">): Promise<string> {
  if (format === "json") return jsonText(studyData(study));
  const charts = format === "html" ? await import("@fight/documents/charts") : undefined;
  if (format !== "text" || out !== undefined) return renderDocument(studyBlocks(study, charts), format);
  // A note holds a command, which is never wrapped, so that it can be copied whole.
  return studyBlocks(study)
    .map((block) => terminalText([block], block.kind === "note" ? Infinity : undefined))
    .join("\n\n");
}

export async function simulate(
  rules: string,
  who: readonly string[],
  options: SimulateOptions,
): Promise<void> {
  const { report, threads, crowd } = options;
  const design = await readDesign(rules, who, options);
  checkPaths(options);
  const study = await onThreads(threads, design.matches * design.cases.length, (pool) =>
    runStudy(
      design,
      pool,
      options.league === undefined ? (each, seed) => replayCommand(each, seed, crowd) : undefined,
    ),
  );
  deliver(await studyText(study, options), options);
  if (report !== undefined) {
    writeFile(report, `${await studyText(study, { format: "html" })}\n`);
    remark(`Wrote ${report}.`);
  }
  if (study.problems.some(({ isLimit }) => !isLimit)) throw new Failure("");
}
