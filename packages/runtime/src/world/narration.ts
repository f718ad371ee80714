import { type List, operations, placeOf, withCommas } from "@fight/lang";
import type { Audience, MatchEvent } from "../machine/events.ts";
import { RuleFault } from "../machine/faults.ts";
import type { Machine } from "../machine/machine.ts";
import { namesOf } from "./names.ts";

/** The most characters that are narrated between two inputs. Past it the rules go on unheard, since listening must not change a result. */
const MOST_NARRATION = 10_000_000;

export function emit(machine: Machine, event: MatchEvent): void {
  if (!machine.events) return;
  const before = machine.narrated;
  if (event.type === "say" || event.type === "round") {
    machine.narrated += event.text.length;
    if (before > MOST_NARRATION) return;
  }
  machine.events.push(event);
  if (before <= MOST_NARRATION && machine.narrated > MOST_NARRATION) {
    machine.events.push({
      type: "notice",
      audience: "all",
      text: `The rules have said more than ${withCommas(MOST_NARRATION)} characters at once, and the rest is left out.`,
    });
  }
}

/** One seat, a list of seats, or with `null` everyone. */
type Seats = List | number | null;

function audienceOf(machine: Machine, seats: Seats): Audience {
  return seats === null ? "all" : namesOf(machine, typeof seats === "number" ? [seats] : seats);
}

/** The message may quote a value from the text, so it goes only to those whom the text was for. */
export function reportProblem(machine: Machine, { message, span }: RuleFault, to: Seats = null): void {
  emit(machine, { type: "problem", audience: audienceOf(machine, to), text: message, place: placeOf(span) });
}

/** Keeps a private line for the strategies that read `told`. */
export function remember(machine: Machine, to: List | number, text: string): void {
  const { heap, game } = machine;
  const slot = game.program.toldField?.slot;
  if (slot === undefined) return;
  for (const seat of new Set(typeof to === "number" ? [to] : (to as number[])))
    heap[seat + slot] = operations.append(machine, heap[seat + slot] ?? [], text, null);
}

/** `text` is null when it could not be built. */
export function say(machine: Machine, text: string | null, to: Seats, isHint: boolean): void {
  if (text !== null && to !== null) remember(machine, to, text);
  if (text !== null && machine.events)
    emit(machine, { type: "say", audience: audienceOf(machine, to), text, ...(isHint && { hint: true }) });
}

export function pause(machine: Machine, text: string | null): true | undefined {
  if (machine.waiting?.kind === "pause" && machine.waiting.over) {
    machine.waiting = undefined;
    return true;
  }
  if (!machine.waiting) emit(machine, { type: "pause", audience: "all", text: text ?? "" });
  machine.waiting = machine.autopilot ? undefined : { kind: "pause", over: false };
  return machine.autopilot && true;
}
