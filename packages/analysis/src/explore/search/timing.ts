// Looks for a better time for one line of a plan.
//
// A line that spends something at the first chance may do far better to wait. Skipping it once shows little of that, since it
// then spends at the next chance. So it is tried afresh, as a departure from the plan without it.
import type { List } from "@fight/lang";
import type { Chance } from "../chance.ts";
import { distinct, type Line, type Plan, type Recipe, type TermTest } from "../plans/plan.ts";
import { mostAllowed } from "../plans/terms.ts";
import { judgeOf, testsOf } from "../plans/tests.ts";
import { Departures, type Outcome } from "./departures.ts";
import { type Moments, momentsOf } from "./moments.ts";
import { type Contest, Race } from "./race.ts";
import { sum } from "./score.ts";
import type { Workshop } from "./workshop.ts";

export interface Timing extends Contest {
  readonly plan: Plan;
  /** The line's position in the plan. */
  readonly position: number;
  /** How many it plays with each answer. */
  readonly matches: number;
}

const MATCHES_WATCHED = 40;
const TIMES_OFFERED = 3;

/** The line's own answer, and the same with each of its numbers as high as the rules allow. */
function largerAnswers({ survey }: Workshop, { question, answer }: Line): Recipe[] {
  const { probed } = survey.questions.get(question)!;
  const parts = "parts" in answer && answer.option === undefined ? answer.parts : [];
  const larger = parts.flatMap((part, position) => {
    const term = part && mostAllowed(probed.question.fields[position]!);
    return term && probed.terms.has(term) ? { parts: parts.with(position, { term }) } : [];
  });
  return distinct([answer, ...larger]);
}

/** The tests under which one use gains most, going by the least that luck allows. Each is of another term. */
function bestTimes({ question }: Moments, outcomes: readonly Outcome[]): TermTest[] {
  const leastGain = (some: readonly Outcome[]): number =>
    (sum(some.map(({ gain }) => gain)) - 2 * Math.sqrt(sum(some.map(({ gain }) => gain ** 2)) + 1)) /
    some.length;
  const usual = leastGain(outcomes);
  const best = question.terms.flatMap((term, position) => {
    const values = outcomes.map((each) => each.values[position]);
    const tried = (values.includes(undefined) ? [] : testsOf(term, values as List)).map((test) => {
      const judge = judgeOf(test);
      return { test, gain: leastGain(outcomes.filter((_, each) => judge(values[each]!))) };
    });
    return tried.sort((a, b) => b.gain - a.gain).slice(0, 1);
  });
  return best
    .filter(({ gain }) => gain > Math.max(0, usual))
    .sort((a, b) => b.gain - a.gain)
    .slice(0, TIMES_OFFERED)
    .map(({ test }) => test);
}

/** The plan with that line at each of the times that seem best for it. */
export function retimed(workshop: Workshop, timing: Timing, chance: Chance): Plan[] {
  const { plan, position, side, contenders, matches } = timing;
  const line = plan.lines[position]!;
  const race = new Race(
    workshop,
    timing,
    { ...plan, lines: plan.lines.toSpliced(position, 1) },
    Math.sqrt(1 / matches),
    chance,
  );
  if (!race.seat(plan)) return [];
  const moments = momentsOf(workshop, contenders.with(side, plan), side, MATCHES_WATCHED, chance).find(
    ({ name }) => name === line.question,
  );
  if (!moments) return [];
  return largerAnswers(workshop, line).flatMap((answer) => {
    const departures = new Departures(workshop, race, side, { moments, line, answer }, chance, plan.lines);
    departures.playUpTo(race.size);
    return bestTimes(moments, departures.outcomes).map((test) => ({
      ...plan,
      lines: plan.lines.with(position, { ...line, answer, tests: [...line.tests, test] }),
    }));
  });
}
