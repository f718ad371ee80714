// Generates the JavaScript that plays a game's matches between bots.
//
// The interpreter allows `limits.steps` between two answers. Generated code must give up before that could be passed, so it
// counts more steps than the interpreter does, in three shares: a quarter for loops and recursion between two answers, a
// quarter for what was paid for before the last answer and runs after it, and the rest for work on long lists and texts.
// That last share is for the whole match, and so it also keeps the match far below the limit on memory.
import { Effect, limits, type Routine, type Value } from "@fight/lang";
import type { Random } from "../dice/random.ts";
import type { Slot } from "../machine/code.ts";
import { Machine, type Observer, type Pilot } from "../machine/machine.ts";
import { STEPS_BETWEEN_ANSWERS } from "./answers.ts";
import { callJs } from "./expressions.ts";
import { Facts } from "./facts.ts";
import { FunctionWriter, GIVE_UP, Module } from "./module.ts";
import { support } from "./support.ts";

export const STEPS_FOR_LONG_WORK = Math.floor(limits.steps * 0.4);
/** Deep enough for any game, and shallow enough for JavaScript's own stack. */
const DEEPEST = 200;

/** A league's roster can make the heap large, and then a loop puts it back. */
const MOST_RESET_IN_PLACE = 1_000;

export interface Player {
  /** Puts back every field that a match can change. */
  reset(): void;
  play(): void;
  /** One for each of the routines that the pilot can call. */
  readonly calls: readonly ((values: readonly Slot[]) => Value)[];
}

export interface Compiled {
  readonly source: string;
  /** The machine's heap must stay the same array. */
  instantiate(machine: Machine, dice: Random, bots: Random): Player;
}

/** Who hears the bots' answers, or else who gives them and what it calls to decide. */
export interface Listeners {
  readonly observer?: Observer;
  readonly pilot?: Pilot;
  readonly routines?: readonly Routine[];
}

/** `start` has the fields as each match begins. */
export function compile(start: Machine, { observer, pilot, routines = [] }: Listeners): Compiled {
  const { beforeMatch, match, afterMatch } = start.game.program;
  const module = new Module(new Facts(start, pilot, routines), observer);
  const out = new FunctionWriter(module, []);
  out.block("l0:", () => {
    for (const routine of beforeMatch) out.line(`${callJs(out, routine, [])}; if (E) break l0;`);
    if (beforeMatch.some(({ effects }) => effects & Effect.lineUp)) out.line("dropAbsentees(M);");
    out.line(`${callJs(out, match!, [])}; if (!E) ${GIVE_UP};`);
  });
  out.line("E = false; announceResult(M, O);");
  for (const routine of afterMatch) out.line(`${callJs(out, routine, [])};`);
  const calls = routines.map((routine) => {
    // What a bot works out has steps of its own, so the match does not pay for it.
    const own = new FunctionWriter(module, []);
    const values = routine.parameters.map((_, position) => `v0[${position}]`);
    return `function f(v0) { S = ${STEPS_BETWEEN_ANSWERS}; return ${callJs(own, routine, values)}; }`;
  });

  const places = module.facts.changingPlaces();
  const reset =
    places.length <= MOST_RESET_IN_PLACE
      ? places.map((place) => `H[${place}] = ${module.constant(start.heap[place])};`).join("\n")
      : `for (const t0 of ${module.constant(places)}) H[t0] = ${module.constant(start.heap)}[t0];`;
  const depth = Math.min(DEEPEST, Math.floor(STEPS_BETWEEN_ANSWERS / (module.charges + out.cost)) - 1);
  out.lines.unshift(
    `S = ${STEPS_BETWEEN_ANSWERS}; I = ${limits.inputs}; Z = ${Math.max(0, depth)}; D = 0; E = false; G = dice;`,
    ...Array.from(module.running.keys(), (routine) => `${module.runningFor(routine)}.length = 0;`),
    ...(depth < 0 ? [`${GIVE_UP};`] : []),
  );
  const source = [
    '"use strict";',
    `const { ${Object.keys(support).join(", ")} } = support;`,
    ...module.constants.map((_, position) => `const k${position} = K[${position}];`),
    "var S, I, Z, D, E, O, G;",
    ...module.functions,
    `return { reset() { ${reset} }, play: ${out.finish("f")}, calls: [${calls.join(", ")}] };`,
  ].join("\n");

  return {
    source,
    instantiate: (machine, dice, bots) => {
      // eslint-disable-next-line no-new-func -- This is the compiler's one purpose, and `module.ts` says why it is safe.
      const make = new Function("support", "K", "M", "H", "R", "dice", "bots", source);
      return make(support, module.constants, machine, machine.heap, machine.reached, dice, bots) as Player;
    },
  };
}
