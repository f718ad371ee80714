// Plays plans against each other and against the game's bots, on one piece of generated code.
import { Complaint, type Question, type Routine, type Value } from "@fight/lang";
import {
  Abandoned,
  builtInList,
  CompiledPlay,
  type Fields,
  type Machine,
  type MatchEvent,
  type Random,
  RuleFault,
  type Seating,
  type Setup,
  sideOf,
  strategyNames,
} from "@fight/runtime";
import { type Contender, keyOf, type Line } from "./plan.ts";
import type { Probe } from "./probe.ts";
import { type Caller, type ReadyLine, Seat } from "./seat.ts";

/** The line-up that is explored. */
export interface LineUp {
  readonly setup: Setup;
  /** For each side, its fighters, and everyone on it. */
  readonly sides: readonly { readonly fighters: readonly string[]; readonly members: readonly string[] }[];
}

/** What `play` gives in place of the winning side's position. */
export const DRAW = -1;
export const UNFINISHED = -2;

/** Sees a question that a plan is about to answer, and may answer in its place. */
export type Watcher = (seat: Seat, side: number, asked: Value[], offer: boolean) => Value | undefined;

const MOST_SEATINGS = 1_000;

/** The set-up in which these play. `strategyOf` names the strategy that a plan's seats get. */
export function setupFor(
  { setup, sides }: LineUp,
  contenders: readonly Contender[],
  strategyOf: (side: number) => string,
  settings: Fields = {},
): Setup {
  const sheets = new Map(
    sides.flatMap(({ fighters }, side) =>
      fighters.map((name, place) => [name, contenders[side]!.sheets?.[place]]),
    ),
  );
  const bots = contenders.flatMap((contender, side) =>
    sides[side]!.members.map(
      (name) => [name, "strategy" in contender ? contender.strategy : strategyOf(side)] as const,
    ),
  );
  return {
    ...setup,
    characters: setup.characters.map((each) => ({
      ...each,
      fields: { ...each.fields, ...sheets.get(each.name) },
    })),
    settings: { ...setup.settings, ...settings },
    bots: { ...setup.bots, ...Object.fromEntries(bots) },
  };
}

export class Trials {
  readonly seats = new Map<string, Seat>();
  watcher: Watcher | undefined;
  /** Hears of each answer that a line gives. */
  listener: ((line: Line, side: number, choices: () => string[]) => void) | undefined;
  /** While there is a listener, this gathers the side and the name of each question that no line answered. */
  readonly unanswered = new Set<string>();
  /** The answers that plans gave in the last match, and how many they may give before it is taken to have no end. */
  decisions = 0;
  mostDecisions = 5_000;
  /** The last fault in the rules that stopped a match. */
  fault: RuleFault | undefined;
  private readonly selfPlay: CompiledPlay;
  private readonly sides: readonly number[];
  private readonly seatings = new Map<string, Seating | undefined>();
  /** By question, then by side. */
  private readonly lines = new Map<string, ReadyLine[][]>();

  constructor(
    readonly probe: Probe,
    readonly lineUp: LineUp,
    seed: string,
  ) {
    const { game, questions } = probe;
    const routines = [...questions.values()].flatMap(({ question, terms, allows }) => [
      allows,
      ...question.fields.flatMap(({ usual }) => usual ?? []),
      ...Array.from(terms.values(), ({ routine }) => routine),
    ]);
    for (const name of questions.keys()) this.lines.set(name, []);
    const strategy = strategyNames(game.program).indexOf(probe.strategy);
    const pilot = { strategy, answererFor: (question: Question) => this.answererFor(question) };
    this.selfPlay = new CompiledPlay(game, lineUp.setup, `${seed}/0`, { pilot, routines });
    this.sides = builtInList(this.selfPlay.start, "sides");
    const callers = new Map<Routine, Caller>(
      routines.map((each, position) => [each, this.selfPlay.caller(position)]),
    );
    for (const [name, probed] of questions)
      this.seats.set(name, new Seat(probed, (routine) => callers.get(routine)!, this.selfPlay.bots));
  }

  get machine(): Machine {
    return this.selfPlay.machine;
  }

  private answererFor({ name }: Question): (asked: Value[], offer: boolean) => Value | undefined {
    const bySide = this.lines.get(name) ?? [];
    return (asked, offer) => {
      if (++this.decisions > this.mostDecisions) this.abandon();
      const side = this.sides.indexOf(sideOf(this.machine, asked[0] as number)!);
      const taken = this.watcher?.(this.seats.get(name)!, side, asked, offer);
      if (taken !== undefined) return taken;
      const lines = bySide[side] ?? [];
      for (let position = 0; position < lines.length; position++) {
        const answer = lines[position]!.answer(asked);
        if (answer === undefined) continue;
        lines[position]!.uses++;
        this.listener?.(lines[position]!.line, side, () => this.seats.get(name)!.choicesIn(asked, answer));
        return answer;
      }
      if (this.listener) this.unanswered.add(`${side} ${name}`);
      return undefined;
    };
  }

  /** Gives up the match in hand, which then counts as unfinished. */
  abandon(): never {
    throw new Abandoned();
  }

  /** Gives whether the rules take this line-up, with its sheets and settings. */
  seat(contenders: readonly Contender[], settings?: Fields): boolean {
    const key = keyOf([settings, contenders.map((each) => ({ ...each, lines: undefined }))]);
    if (!this.seatings.has(key)) {
      if (this.seatings.size >= MOST_SEATINGS) this.seatings.clear();
      this.seatings.set(
        key,
        this.seatingFor(setupFor(this.lineUp, contenders, () => this.probe.strategy, settings)),
      );
    }
    const seating = this.seatings.get(key);
    if (!seating) return false;
    this.selfPlay.seat(seating);
    for (const [name, bySide] of this.lines)
      contenders.forEach((contender, side) => {
        const own = "lines" in contender ? contender.lines.filter(({ question }) => question === name) : [];
        bySide[side] = own.map((line) => this.seats.get(name)!.ready(line));
      });
    return true;
  }

  private seatingFor(setup: Setup): Seating | undefined {
    try {
      return this.selfPlay.seatingFor(setup);
    } catch (error) {
      if (error instanceof Complaint || error instanceof RuleFault) return undefined;
      throw error;
    }
  }

  /** How often each of a side's lines has answered since `seat`. */
  uses(side: number): Map<Line, number> {
    return new Map(
      [...this.lines.values()].flatMap((bySide) => bySide[side]!.map(({ line, uses }) => [line, uses])),
    );
  }

  /** Gives the position of the side that won. With `events`, the interpreter plays, and tells the story there. */
  play(number: number, events?: MatchEvent[], random?: Random): number {
    this.decisions = 0;
    const { machine, selfPlay } = this;
    try {
      [machine.events, machine.narrated] = [events, 0];
      if (events) selfPlay.interpret(number, random);
      else selfPlay.play(number);
    } catch (error) {
      if (error instanceof RuleFault) this.fault = error;
      else if (!(error instanceof Abandoned)) throw error;
      return UNFINISHED;
    } finally {
      machine.events = undefined;
    }
    const { side } = machine.result!;
    return side === null ? DRAW : this.sides.indexOf(side);
  }

  /** The position of the last match's ending. */
  get ending(): number | null {
    return this.machine.result!.ending;
  }
}
