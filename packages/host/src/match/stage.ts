// Carries out a command on the log or on a copy of the match.
import { isAside, type Move, RuleFault, type LogStep } from "@fight/runtime";
import { Refusal } from "../refusal.ts";
import { NO_PROGRESS, refused, type Result } from "./command.ts";
import { handRoll } from "./dice.ts";
import type { Planned } from "./plan.ts";
import { type MatchState, peopleIn } from "./seats.ts";

/** What moves are applied to: the log itself, or a copy of the match for a dry run. */
export interface Stage {
  readonly state: MatchState;
  /** Set once nothing more can follow on this stage. */
  isStopped?: boolean;
  take(move: Move): Pick<LogStep, "isTaken" | "refusal" | "fault">;
  onFault(fault: RuleFault): void;
}

/**
 * A copy of the match. It stops short of whatever the actor may not yet know (a sealed die, a bot's choice,
 * another's secret answer), or trying would be a way to look ahead.
 */
export function rehearsal({ header, match, events, promptId }: MatchState, onFault: Stage["onFault"]): Stage {
  const state = { header, match: match.copy(), events, promptId };
  return {
    state,
    onFault,
    take(move) {
      if (move.type === "undo") this.isStopped = true;
      if (move.type === "undo" || move.type === "word" || isAside(move)) return { isTaken: true };
      const before = state.match.waiting;
      const applied = state.match.apply(move);
      if (!("events" in applied)) return { isTaken: false, ...applied };
      const { waiting } = state.match;
      const open = waiting?.kind === "question" ? waiting : undefined;
      const runsOn = open
        ? !peopleIn(state.match).some((seat) => open.seats.includes(seat))
        : waiting?.kind === "dice" && (!handRoll(state) || header.dice.mode === "list");
      this.isStopped = runsOn || (before?.kind === "question" && before.secret && open?.id !== before.id);
      return { isTaken: true };
    },
  };
}

/** Runs `work`. If it throws a refusal or a fault of the rules, that is given as a result instead. */
export function judged<Outcome>(stage: Pick<Stage, "onFault">, work: () => Outcome): Outcome | Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return refused(error.code, error.message);
    if (!(error instanceof RuleFault)) throw error;
    stage.onFault(error);
    // The fault's own message may quote anyone's secret, so only `onFault` gets it.
    return {
      verdict: "faulted",
      reason: "The rules went wrong on that, so it was not taken.",
      ...NO_PROGRESS,
    };
  }
}

export function carryOut(stage: Stage, planned: Planned): Result {
  if ("verdict" in planned) return planned;
  for (const move of planned.moves) {
    const { isTaken, refusal, fault } = stage.take(move);
    if (!isTaken) throw fault ?? new Refusal(refusal!);
  }
  const { moves, reading, isNoteworthy } = planned;
  const values = moves.flatMap((move) => ("value" in move && move.type !== "set" ? [move.value!] : []));
  return { verdict: "taken", readings: [reading], values, ...(isNoteworthy && { isNoteworthy }) };
}
