import {
  type Budget,
  limits,
  type List,
  type Narration,
  type Question,
  type Routine,
  type ScriptCommand,
  type Span,
  type Type,
  type Value,
} from "@fight/lang";
import type { Random } from "../dice/random.ts";
import type { Code, Game, Slot } from "./code.ts";
import type { MatchEvent, Outcome } from "./events.ts";
import { execute } from "./execute.ts";
import { type RuleFault, tooDeep, tooManyInputs, tooManySteps } from "./faults.ts";
import { copyLocals } from "./growing.ts";
import type { Handler } from "./handlers.ts";
import { checkMemory, STEPS_BETWEEN_MEASURES } from "./memory.ts";
import type { Waiting } from "./waiting.ts";

/** One call that is under way. */
export interface Frame {
  readonly code: Code;
  readonly locals: Slot[];
  /** The address of the instruction that is running. */
  at: number;
  /** The caller's local that takes the result. There is none when the call came from outside the code. */
  readonly resultSlot: number | undefined;
  /** How many rules that can call themselves are running, this one included. */
  readonly recursion: number;
}

export interface Result {
  readonly result: Outcome["result"];
  /** The winning side's address. */
  readonly side: number | null;
  /** Its position among the endings. */
  readonly ending: number | null;
}

/** What a seat has said beforehand, for a quiet offer. */
export interface Prepared {
  readonly seat: number;
  readonly question: string;
  readonly text: string;
  /** The fields that the line was read as giving. Without these, it is read word for word when its chance comes. */
  readonly given?: readonly Slot[];
}

/** Is told each answer that a bot chose. */
export interface Observer {
  /** The function to call with each such answer, where `null` is a pass. It serves for every match. */
  noterFor(question: Question, strategy: number): (seat: number, answer: Value) => void;
  /** The match in hand is to be played again from its start. */
  forgetMatch(): void;
}

/** Answers in the place of one strategy, for a search that tries many ways to play without writing each as rules. */
export interface Pilot {
  /** The position of the strategy that it stands in for. */
  readonly strategy: number;
  /**
   * The function that answers this question, from the seat and the question's arguments. It must give a legal answer,
   * or `null` to pass an offer, or nothing to leave the answer to chance.
   */
  answererFor(question: Question): (asked: Value[], offer: boolean) => Value | undefined;
}

/** Answers every question at once, as the seats' bots would. */
export interface Autopilot {
  readonly random: Random;
  observer: Observer | undefined;
  pilot?: Pilot;
}

/** Whoever runs an example does what its own lines ask for. */
export interface ExampleRunner {
  forgetDefaults(): void;
  command(command: ScriptCommand, values: List, types: readonly Type[], span: Span): void;
  /** The list in the order that the example asks for. */
  shuffled(list: List, type: Type): List;
  begin(isWhole: boolean): void;
  end(refusal: RuleFault | undefined, span: Span): void;
}

/** The interpreter's whole state. Only the heap and the frames are ever changed in place, so a copy shares the rest. */
export class Machine implements Budget {
  /** The fields of the match, then of each side, player and character. */
  heap: Slot[] = [];
  /** The innermost call comes last. There are none once it has finished. */
  frames: Frame[] = [];
  /** The innermost. */
  handler: Handler | undefined = undefined;
  /** How many are left before the next answer. */
  steps: number = limits.steps;
  /** The steps that have run since its memory was last measured. */
  private unmeasured = 0;
  inputs = 0;
  /** The steps that this machine has run, a bot's thinking included, over all its matches. It tells how dear a game is to play. */
  spent = 0;

  /** Absent while it runs, and once it has finished. */
  waiting: Waiting | undefined = undefined;
  /** The faces given so far for the roll that waits. */
  faces: readonly number[] = [];
  prepared: readonly Prepared[] = [];
  players: List = [];
  /** Retired characters. They are not in `roster`, but a kept field may still name one. */
  retired: readonly number[] = [];
  /** Every team. Unlike `teams` in the rules, this includes those with a retired member. */
  teams: readonly number[] = [];
  /** The result that an appeal puts in place of the match's own. */
  verdict: Result | undefined = undefined;
  /** The character being created, whose sheet is not complete. */
  draft = -1;
  /** It replays a match of the first version of the language. `Setup.language` says what differs. */
  isFirstLanguage = false;
  rounds = 0;
  questions = 0;
  result: Result | undefined = undefined;
  /** How often each narration with several wordings has been told. */
  private timesTold: ReadonlyMap<Narration, number> | undefined = undefined;

  // The rest says how the machine is driven. It is no part of the state, so `copyFrom` leaves it alone.
  /** Where events go, when anyone listens. */
  events: MatchEvent[] | undefined = undefined;
  /** The length of the text in `events`. */
  narrated = 0;
  /** Rolls dice at once, instead of waiting for them. */
  random: Random | undefined = undefined;
  autopilot: Autopilot | undefined = undefined;
  script: ExampleRunner | undefined = undefined;
  /** Holds 1 for each of the program's marks that has been reached, if the game notes them. */
  reached: Uint8Array | undefined = undefined;
  /** What the last call from outside the code gave. */
  private returned: Slot = undefined;

  constructor(readonly game: Game) {}

  copyFrom(other: Machine): this {
    this.heap = other.heap.slice();
    this.frames = other.frames.map((frame) => ({ ...frame, locals: copyLocals(frame.locals) }));
    this.handler = other.handler;
    this.steps = other.steps;
    this.unmeasured = other.unmeasured;
    this.inputs = other.inputs;
    this.waiting = other.waiting;
    this.faces = other.faces;
    this.prepared = other.prepared;
    this.players = other.players;
    this.retired = other.retired;
    this.teams = other.teams;
    this.verdict = other.verdict;
    this.draft = other.draft;
    this.isFirstLanguage = other.isFirstLanguage;
    this.rounds = other.rounds;
    this.questions = other.questions;
    this.result = other.result;
    this.timesTold = other.timesTold;
    return this;
  }

  /** Readies it for a match that generated code plays on this heap. */
  restart(heap: Slot[], steps: number): void {
    this.heap = heap;
    this.steps = steps;
    if (this.frames.length > 0) this.frames = [];
    this.handler = this.waiting = this.result = this.timesTold = undefined;
    this.rounds = 0;
  }

  /** The place in the rules that it is running, or waiting at. */
  get span(): Span | undefined {
    const frame = this.frames.at(-1);
    return frame?.code.spans[frame.at];
  }

  /** Begins a call. Values beyond the routine's parameters do no harm, since a local is set before it is read. */
  enter(code: Code, values: readonly Slot[], resultSlot?: number): void {
    const { frames } = this;
    const recursion =
      (frames.length === 0 ? 0 : frames[frames.length - 1]!.recursion) + (code.routine?.recursive ? 1 : 0);
    if (recursion > limits.callDepth) throw tooDeep();
    const locals = new Array<Slot>(code.size);
    for (let slot = 0; slot < values.length && slot < code.size; slot++) locals[slot] = values[slot];
    frames.push({ code, locals, at: 0, resultSlot, recursion });
  }

  /** Ends the innermost call. */
  leave(value: Slot): void {
    const { resultSlot } = this.frames.pop()!;
    if (resultSlot === undefined) return void (this.returned = value);
    const caller = this.frames[this.frames.length - 1]!;
    caller.locals[resultSlot] = value;
    caller.at++;
  }

  /** Runs until it needs an input or has finished. Throws a `RuleFault`. */
  resume(): void {
    execute(this, 0, undefined);
  }

  /** Runs a routine that cannot wait, in the middle of whatever else is going on. */
  evaluate(routine: Routine, values: readonly Slot[]): Value {
    const code = this.game.codeOf(routine);
    if (code.constant !== undefined) return code.constant;
    this.steps -= code.price;
    this.enter(code, values);
    execute(this, this.frames.length - 1, this.handler);
    return this.returned!;
  }

  /** Works something out for the sake of a view or a bot, which must leave the match as it was. */
  aside<Result>(look: () => Result): Result {
    const { steps, events, random } = this;
    this.steps = limits.steps;
    this.events = undefined;
    try {
      return look();
    } finally {
      this.spent += limits.steps - this.steps;
      this.steps = steps;
      this.events = events;
      this.random = random;
    }
  }

  spend(steps: number): void {
    if ((this.steps -= steps) < 0) throw tooManySteps();
  }

  countInput(): void {
    if (++this.inputs > limits.inputs) throw tooManyInputs();
  }

  /** An answer has come, so the steps start again. */
  countAnswer(): void {
    this.countInput();
    this.unmeasured += limits.steps - this.steps;
    this.spent += limits.steps - this.steps;
    this.steps = limits.steps;
    if (this.unmeasured < STEPS_BETWEEN_MEASURES) return;
    this.unmeasured = 0;
    checkMemory(this);
  }

  /** Gives how often this narration has been told before. */
  takeTurn(narration: Narration): number {
    const times = this.timesTold?.get(narration) ?? 0;
    this.timesTold = new Map(this.timesTold).set(narration, times + 1);
    return times;
  }
}
