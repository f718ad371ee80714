// Moments from a plan's own matches. A change is built on one of them, so that it is sure to apply somewhere.
import type { Value } from "@fight/lang";
import type { Chance } from "../chance.ts";
import type { Contender, Line, Plan, Recipe } from "../plans/plan.ts";
import type { Trials } from "../plans/trials.ts";
import type { Head, SurveyedQuestion } from "./survey.ts";
import { valuesOf } from "./survey.ts";
import type { Workshop } from "./workshop.ts";

export interface Moment {
  /** Of the question's terms. */
  readonly values: readonly (Value | undefined)[];
  /** For each choice that was legal, one way to make it. */
  readonly legal: readonly { head: Head; recipe: Recipe }[];
  /** The first line that applied. */
  readonly line: Line | undefined;
}

export interface Moments {
  readonly name: string;
  readonly question: SurveyedQuestion;
  /** How often it was asked. */
  count: number;
  readonly sample: Moment[];
}

const MOST_MOMENTS = 60;

/** Gives the function that finds the first line that applies. It rolls no dice, and passes over the lines that need them. */
export function lineFinder(
  trials: Trials,
  lines: readonly Line[],
): (question: string, asked: Value[]) => Line | undefined {
  const sure = lines.filter(({ tests }) => tests.every((test) => "term" in test));
  const ready = sure.map((line) => trials.seats.get(line.question)!.ready(line));
  return (question, asked) =>
    ready.find(({ line, answer }) => line.question === question && answer(asked) !== undefined)?.line;
}

/** The contenders must be seated. */
export function momentsOf(
  workshop: Workshop,
  contenders: readonly Contender[],
  side: number,
  matches: number,
  chance: Chance,
): Moments[] {
  const { trials, survey } = workshop;
  const all = new Map(
    Array.from(survey.questions, ([name, question]) => [
      name,
      { name, question, count: 0, sample: [] } as Moments,
    ]),
  );
  const lineFor = lineFinder(trials, (contenders[side] as Plan).lines);
  trials.watcher = (seat, own, asked) => {
    const moments = own === side ? all.get(seat.probed.question.name) : undefined;
    if (!moments) return undefined;
    const { terms, heads } = moments.question;
    chance.keep(moments.sample, ++moments.count, MOST_MOMENTS, () => ({
      values: valuesOf(seat, terms, asked),
      legal: heads.flatMap((head) => {
        const tried = [chance.oneOf(head.recipes)!, chance.oneOf(head.recipes)!, head.recipes[0]!];
        const recipe = tried.find((each) => seat.canMake(each, asked));
        return recipe ? { head, recipe } : [];
      }),
      line: lineFor(moments.name, asked),
    }));
    return undefined;
  };
  const first = chance.block();
  for (let number = 0; number < matches; number++) trials.play(first + number);
  trials.watcher = undefined;
  return [...all.values()].filter(({ sample }) => sample.some(({ legal }) => legal.length > 0));
}
