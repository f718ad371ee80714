// The simplest plans, from which climbs set out: always make one choice, or one after a choice that is only sometimes legal.
// A hold and keeping it on are each useless alone, so a climb by single changes could pass them by.
import type { Chance } from "../chance.ts";
import type { Plan } from "../plans/plan.ts";
import { keepsTo, type Limits, plainLines } from "./climb.ts";
import { momentsOf } from "./moments.ts";
import type { Contest } from "./race.ts";
import type { Workshop } from "./workshop.ts";

export interface Openings extends Contest, Limits {
  readonly start: Plan;
  readonly most: number;
}

const MATCHES_WATCHED = 150;
/** A choice that is legal less often than this may need another to lead up to it. */
const RARELY = 0.5;
/** A question that is asked less than this share as often as the commonest is left to the climbs. */
const MAIN = 0.2;

export function openingsOf(workshop: Workshop, openings: Openings, chance: Chance): Plan[] {
  const { contenders, side, settings, start, most } = openings;
  const seated = contenders.with(side, start);
  if (!workshop.trials.seat(seated, settings)) return [];
  const all = momentsOf(workshop, seated, side, MATCHES_WATCHED, chance);
  const plain = plainLines(all.filter(({ count }) => all.every((other) => count >= MAIN * other.count)));
  const pairs = plain
    .filter(({ legal }) => legal < RARELY)
    .toSorted((a, b) => a.legal - b.legal)
    .flatMap(({ line: rare }) =>
      plain.flatMap(({ line, legal }) =>
        line.question === rare.question && legal >= RARELY ? [[rare, line]] : [],
      ),
    );
  return [[], ...plain.flatMap(({ line, legal }) => (legal >= RARELY ? [[line]] : [])), ...pairs]
    .map((lines) => ({ ...start, lines }))
    .filter((plan) => keepsTo(openings, plan))
    .slice(0, most);
}
