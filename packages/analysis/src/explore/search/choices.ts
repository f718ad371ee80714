// The ways in which a plan could be made to take each choice that it has.
import type { Chance } from "../chance.ts";
import type { Line, Plan, Recipe } from "../plans/plan.ts";
import { plainLines } from "./climb.ts";
import { momentsOf } from "./moments.ts";
import { type Matchup, scoreOf } from "./score.ts";
import type { Workshop } from "./workshop.ts";

export interface Trial {
  readonly question: string;
  /** The choices that the added line makes. */
  readonly choices: readonly string[];
  /** The plan with that choice put before all its own, and with it added to each of its own. */
  readonly plans: readonly Plan[];
}

const MATCHES_WATCHED = 200;

/** Gives nothing where the two cannot be one answer. */
function joined(own: Recipe, added: Recipe): Recipe | undefined {
  if (!("parts" in own) || !("parts" in added) || own.option !== undefined) return undefined;
  return { parts: own.parts.map((part, position) => added.parts[position] ?? part) };
}

/** Of the first side's plan. */
export function trialsOfChoices(workshop: Workshop, { contenders }: Matchup, chance: Chance): Trial[] {
  const plan = contenders[0] as Plan;
  if (!workshop.trials.seat(contenders)) return [];
  return plainLines(momentsOf(workshop, contenders, 0, MATCHES_WATCHED, chance)).flatMap(({ line }) => {
    const first = { ...plan, lines: [line, ...plan.lines] };
    const heard = scoreOf(
      workshop,
      { contenders: contenders.with(0, first) },
      chance.block(),
      MATCHES_WATCHED,
    ).choices[0]!;
    const besides = plan.lines.flatMap((own): Line[] => {
      const answer = own.question === line.question ? joined(own.answer, line.answer) : undefined;
      return answer ? [{ ...own, answer }, own] : [own];
    });
    const plans = [first, ...(besides.length > plan.lines.length ? [{ ...plan, lines: besides }] : [])];
    return {
      question: line.question,
      choices: heard.flatMap(({ words, lines }) => (lines.includes(0) ? words : [])),
      plans,
    };
  });
}
