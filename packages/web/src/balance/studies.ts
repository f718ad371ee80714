// Balance's side of the worker. One thread plans a study and reports on it, and the others play its matches.
import {
  changeText,
  designStudy,
  figureText,
  type LineUpReader,
  type Progress,
  readValues,
  runStudy,
  shiftsOf,
  studyBlocks,
  type StudyPlan,
  type StudyRules,
} from "@fight/analysis";
import { acronymSpeller, titled } from "@fight/documents";
import { FIGHTERS, isSheetChange, lineUpSetup } from "@fight/host";
import { Complaint, type Field, merge, present, type Rules } from "@fight/lang";
import { sampleData, SettledRules, splittingFields, strategyNames, usualStrategy } from "@fight/runtime";
import { openGame } from "../engine/games.ts";
import { type LineUp, type Place, setupOf, usualLineUp } from "../engine/line-up.ts";
import type { GameFiles } from "../page/assemble.ts";
import { isHouseRules, originalOf } from "../workshop/opening.ts";
import { chartOrders, poolOn } from "./pool.ts";
import type { Choices, Question, Report, StudyRequest } from "./questions.ts";
import { forStudio } from "./wording.ts";

/** Five values around the present one, within the field's range. */
function worthTrying({ type }: Field, now: string): string {
  const number = present(type);
  const [, digits, unit = ""] = /^(-?[\d.]+)(%?)$/.exec(now) ?? [];
  if (number.kind !== "number" || digits === undefined) return number.kind === "dice" ? now : "";
  const { min = -Infinity, max = Infinity } = number.range ?? {};
  const middle = Number(digits);
  const step = Number.isInteger(middle)
    ? Math.max(1, Math.round(Math.abs(middle) / 4))
    : Math.abs(middle) / 2;
  const values = [0, 1, -1, 2, -2, 3, -3, 4, -4].map((steps) => Number((middle + steps * step).toFixed(4)));
  return values
    .filter((value) => min <= value && value <= max)
    .slice(0, 5)
    .sort((a, b) => a - b)
    .map((value) => value + unit)
    .join(", ");
}

export function choicesOf(files: GameFiles, variants: readonly string[]): Choices {
  const { rules, game } = openGame(files, variants);
  const { holders, samples } = game.program;
  const settled = new SettledRules(game);
  const respell = acronymSpeller(rules.bundle.files);
  const labelOf = (name: string): string => respell(titled(name));
  const [sample] = samples.values();
  const sheet = sample ? sampleData(game, sample).fields : {};
  const isSimple = ({ type }: Field): boolean =>
    ["number", "boolean", "member", "dice"].includes(present(type).kind);
  const numbers = [...holders.state.fields.values(), ...holders.character.fields.values()]
    .filter((field) => isSimple(field) && (field.storage === "setting" || field.storage === "sheet"))
    .map((field) => {
      const isOnSheet = field.storage === "sheet";
      const now = isOnSheet ? sheet?.[field.name] : settled.showSetting(field);
      return {
        name: field.name,
        label: labelOf(field.name),
        isOnSheet,
        values: worthTrying(field, String(now ?? 0)),
      };
    });
  return {
    numbers,
    fields: splittingFields(game.program)
      .filter(isSimple)
      .map(({ name }) => ({ name, label: labelOf(name) })),
    strategies: strategyNames(game.program),
    isHouseRules: isHouseRules(rules),
    hasVariants: game.program.variants.length > 0,
  };
}

export function readerFor(lineUp: LineUp, entrants?: readonly Place[]): LineUpReader {
  return async (game, who, changes) => {
    const met = who.map((name, side) => ({
      ...entrants?.find((each) => each.name === name),
      name,
      side,
      role: FIGHTERS,
    }));
    const places = who.length > 0 ? met : lineUp.places;
    const { characters, today } = await setupOf(game, { ...lineUp, places });
    const isOfSheet = (change: (typeof changes)[number]): boolean => isSheetChange(game, changeText(change));
    const settings = Object.fromEntries(
      changes.flatMap((each) => (isOfSheet(each) ? [] : [[each.name, each.value]])),
    );
    return lineUpSetup(
      game,
      places,
      characters,
      { settings, today },
      changes.filter(isOfSheet).map(changeText),
    );
  };
}

export const named = (
  rules: Rules,
  name = merge(rules, [], () => {}).title ?? "the game",
): Omit<StudyRules, "variants"> => ({
  name,
  bundle: rules.bundle,
});

function variation(question: Question, rules: Rules, variants: readonly string[]): StudyPlan["vary"] {
  switch (question.kind) {
    case "fair":
      return undefined;
    case "strongest":
      return { kind: "characters" };
    case "sweep": {
      const values = question.values.trim() === "" ? undefined : readValues(question.values);
      return { kind: "values", sweeps: [{ name: question.name, values }] };
    }
    case "house rules":
      return { kind: "comparison", against: named(originalOf(rules), "the original game") };
    case "variant":
      if (variants.length === 0)
        throw new Complaint("Pick a variant under the line-up, to compare it with the plain game.");
      return { kind: "comparison", against: named(rules) };
  }
}

/** At the other end of each port, a thread is in `answerOn`. Throws a `Complaint` if the study cannot be made. */
export async function study(
  files: GameFiles,
  request: StudyRequest,
  ports: MessagePort[],
  tell: (progress: Progress) => void,
): Promise<Report> {
  const { question, matches, seed } = request;
  const lineUp = request.lineUp ?? { ...usualLineUp(files), variants: request.variants ?? [] };
  const { rules, game } = openGame(files, lineUp.variants);
  const variants = game.program.chosenVariants;
  const isRoundRobin = question.kind === "strongest";
  const bots = isRoundRobin ? {} : (await setupOf(game, lineUp)).bots!;
  const plan: StudyPlan = {
    rules: { ...named(rules), variants },
    who: isRoundRobin ? [...new Set(question.entrants?.map(({ name }) => name))] : [],
    strategies: Object.entries(bots).map(([seat, strategy]) => ({ seat, strategy })),
    seed,
    matches,
    by: question.kind === "fair" ? question.by : undefined,
    vary: variation(question, rules, variants),
  };
  const design = await designStudy(plan, readerFor(lineUp, isRoundRobin ? question.entrants : undefined));
  const result = await runStudy(design, poolOn(ports, tell));
  const isCompared = design.kind === "comparison" && result.summaries.every((each) => each.matches > 0);
  return {
    blocks: forStudio(studyBlocks(result, chartOrders)),
    shifts: (isCompared ? shiftsOf(result) : []).map((shift) => ({
      measure: shift.measure,
      before: figureText(shift, shift.before),
      after: figureText(shift, shift.after),
      isUp: shift.difference.value > 0,
      isReal: shift.isReal,
    })),
    played: result.summaries.reduce((sum, each) => sum + each.matches, 0),
    lineUp: {
      ...lineUp,
      places: lineUp.places.map((each) => ({ ...each, bot: each.bot ?? usualStrategy(game) })),
    },
    problems: result.summaries[0]!.problems.map(({ message, first }) => ({
      message,
      seed: `${design.cases[0]!.seed}/${first}`,
    })),
  };
}
