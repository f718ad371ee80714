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

/** What one departure did to the result, and the terms at its moment. */
export interface Outcome {
  readonly gain: number;
  readonly values: readonly (Value | undefined)[];
}

/** After each look it goes on only if the best test's gain is this many standard errors. The best of many is high by luck alone. */
const LOOKS = [
  { share: 0.1, bar: 1.3 },
  { share: 0.25, bar: 1.9 },
  { share: 0.5, bar: 2.4 },
  { share: 1, bar: 2.8 },
];
/** A departure that is never legal in this many matches is given up. */
const FIRST_LOOK = 25;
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

/** Plays the race's leader with one departure in each match. The departure's line is one of `lines`. */
export class Departures {
  readonly outcomes: Outcome[] = [];
  private played = 0;
  /** How many moments there have been at which it could depart. */
  private chances = 0;
  private readonly start: number;

  constructor(
    private readonly workshop: Workshop,
    private readonly race: Race,
    private readonly side: number,
    private readonly departure: Departure,
    private readonly chance: Chance,
    private readonly lines = race.leader.lines,
  ) {
    this.start = chance.below(race.size);
  }

  playUpTo(matches: number): void {
    const { race, chance, workshop } = this;
    const [{ trials }, { moments, line, answer }] = [workshop, this.departure];
    const [seat, lineFor] = [trials.seats.get(moments.name)!, lineFinder(trials, this.lines)];
    const make = seat.ready({ question: moments.name, tests: [], answer }).answer;
    const places = Array.from(
      { length: matches - this.played },
      (_, each) => this.start + this.played + each,
    );
    const before = race.leaderScores(places);
    let values: Outcome["values"] | undefined;
    trials.watcher = (asking, side, asked) => {
      const made =
        asking === seat && side === this.side && lineFor(moments.name, asked) === line
          ? make(asked)
          : undefined;
      if (made === undefined) return undefined;
      this.chances++;
      // This makes about one departure in a match, wherever in it the chances come.
      if (values || !chance.often((this.played + 1) / (this.chances + 1))) return undefined;
      values = valuesOf(seat, moments.question.terms, asked);
      return made;
    };
    places.forEach((place, each) => {
      values = undefined;
      const gain = race.playAt(place) - before[each]!;
      this.played++;
      if (values) this.outcomes.push({ gain, values });
    });
    trials.watcher = undefined;
  }
}

/** Gives the tests under which the departure seems to gain on the race's leader, if there are any. */
export function whenToDepart(
  workshop: Workshop,
  race: Race,
  side: number,
  departure: Departure,
  chance: Chance,
): TermTest[] | undefined {
  const departures = new Departures(workshop, race, side, departure, chance);
  departures.playUpTo(FIRST_LOOK);
  for (const { share, bar } of departures.outcomes.length > 0 ? LOOKS : []) {
    departures.playUpTo(Math.max(FIRST_LOOK, Math.ceil(share * Math.min(MOST_MATCHES, race.size))));
    const telling = departures.outcomes.filter(({ gain }) => gain !== 0);
    const { tests, strength } = bestTests(departure.moments, telling, share === 1 ? 2 : 1);
    if (strength < bar) return undefined;
    if (share === 1) return tests;
  }
  return undefined;
}
