// Finds out when another answer would do better than a plan's own.
//
// In each match the plan gives that answer once, at a moment drawn by chance, and the result is set against the same match
// without it. One such run speaks for every test at once: the best is the one under which the gains gather.
import type { List, Value } from "@fight/lang";
import type { Chance } from "../chance.ts";
import type { Line, Recipe, TermTest } from "../plans/plan.ts";
import { judgeOf, testsOf } from "../plans/tests.ts";
import { lineFinder, type Moments } from "./moments.ts";
import type { Race } from "./race.ts";
import { valuesOf } from "./survey.ts";
import type { Workshop } from "./workshop.ts";

export interface Departure {
  readonly moments: Moments;
  /** The line that it departs from. Without one, it departs where no line applies. */
  readonly line: Line | undefined;
  readonly answer: Recipe;
}

/** A departure that changed the result, and the terms at its moment. */
interface Outcome {
  readonly gain: number;
  readonly values: readonly (Value | undefined)[];
}

/** After each look it goes on only if the best test's gain is this many standard errors. The best of many is high by luck alone. */
const LOOKS = [
  { share: 0.02, bar: -Infinity },
  { share: 0.1, bar: 1.3 },
  { share: 0.25, bar: 1.9 },
  { share: 0.5, bar: 2.4 },
  { share: 1, bar: 2.8 },
];
/** What a test must add, in standard errors, to be worth its place in the line. */
const PRICE_OF_TEST = 0.5;
const MOST_MATCHES = 6_000;

function strengthOf(outcomes: readonly Outcome[]): number {
  let [sum, squares] = [0, 0];
  for (const { gain } of outcomes) [sum, squares] = [sum + gain, squares + gain ** 2];
  return sum / Math.sqrt(squares + 1);
}

function bestTests(
  { question }: Moments,
  all: readonly Outcome[],
  most: number,
): { tests: TermTest[]; strength: number } {
  let best = { tests: [] as TermTest[], strength: strengthOf(all), outcomes: all };
  for (let count = 0; count < most && best.tests.length === count; count++) {
    const { tests, outcomes } = best;
    let bar = best.strength + PRICE_OF_TEST;
    question.terms.forEach((term, position) => {
      const values = outcomes.map((each) => each.values[position]);
      for (const test of values.includes(undefined) ? [] : testsOf(term, values as List)) {
        const judge = judgeOf(test);
        const kept = outcomes.filter((_, each) => judge(values[each]!));
        const strength = strengthOf(kept);
        if (strength > bar) [best, bar] = [{ tests: [...tests, test], strength, outcomes: kept }, strength];
      }
    });
  }
  return best;
}

/**
 * Gives the tests under which the departure seems to gain on the race's leader, if there are any.
 * With `ownLines`, the departure's line is one of those and not the leader's. It is then known to be of use, and gets every look.
 */
export function whenToDepart(
  workshop: Workshop,
  race: Race,
  side: number,
  { moments, line, answer }: Departure,
  chance: Chance,
  ownLines?: readonly Line[],
): TermTest[] | undefined {
  const { trials } = workshop;
  const seat = trials.seats.get(moments.name)!;
  const lineFor = lineFinder(trials, ownLines ?? race.leader.lines);
  const make = seat.ready({ question: moments.name, tests: [], answer }).answer;
  const outcomes: Outcome[] = [];
  const [most, start] = [Math.min(MOST_MATCHES, race.size), chance.below(race.size)];
  let [played, chances] = [0, 0];
  let values: Outcome["values"] | undefined;
  const watcher: typeof trials.watcher = (asking, own, asked) => {
    const made =
      asking === seat && own === side && lineFor(moments.name, asked) === line ? make(asked) : undefined;
    if (made === undefined) return undefined;
    // This makes about one departure in a match, wherever in it the chances come.
    if (values || !chance.often((played + 1) / (++chances + 1))) return void (values && chances++);
    values = valuesOf(seat, moments.question.terms, asked);
    return made;
  };
  for (const [look, { share, bar }] of LOOKS.entries()) {
    const places = Array.from(
      { length: Math.max(20, Math.ceil(most * share)) - played },
      (_, each) => start + played + each,
    );
    const before = race.leaderScores(places);
    trials.watcher = watcher;
    places.forEach((place, each) => {
      values = undefined;
      const gain = race.playAt(place) - before[each]!;
      played++;
      if (values && gain !== 0) outcomes.push({ gain, values });
    });
    trials.watcher = undefined;
    if (chances === 0) return undefined;
    if (look === 0 || (ownLines && look < LOOKS.length - 1)) continue;
    const { tests, strength } = bestTests(moments, outcomes, look === LOOKS.length - 1 ? 2 : 1);
    if (strength < bar) return undefined;
    if (look === LOOKS.length - 1) return tests;
  }
  return undefined;
}
