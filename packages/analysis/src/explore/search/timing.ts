// Looks for a better time for one line of a plan.
//
// A line that spends something at the first chance may do far better to wait. Skipping it once shows little of that, since it
// then spends at the next chance. So it is tried afresh, as a departure from the plan without it.
import type { Chance } from "../chance.ts";
import { distinct, type Line, type Plan, type Recipe } from "../plans/plan.ts";
import { mostAllowed } from "../plans/terms.ts";
import { whenToDepart } from "./departures.ts";
import { momentsOf } from "./moments.ts";
import { type Contest, Race } from "./race.ts";
import type { Workshop } from "./workshop.ts";

export interface Timing extends Contest {
  readonly plan: Plan;
  /** The line's position in the plan. */
  readonly position: number;
  /** How many it plays with each answer. */
  readonly matches: number;
}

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

/** The plan with that line under the tests that seem best for it, for each of its answers that has any. */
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
  const moments = momentsOf(workshop, contenders.with(side, plan), side, 40, chance).find(
    ({ name }) => name === line.question,
  );
  return largerAnswers(workshop, line).flatMap((answer) => {
    const tests =
      moments && whenToDepart(workshop, race, side, { moments, line, answer }, chance, plan.lines);
    // A second test is often only luck, so the plan is offered with the first alone too.
    const choices = tests ? distinct([tests.slice(0, 1), tests]) : [];
    return choices.map((added) => ({
      ...plan,
      lines: plan.lines.with(position, { ...line, answer, tests: [...line.tests, ...added] }),
    }));
  });
}
