import { Fault, type Field, type List, placeOf, type Program, type Value } from "@fight/lang";
import { CompiledPlay } from "../compiler/compiled-play.ts";
import type { Game } from "../machine/code.ts";
import { renderFault, RuleFault } from "../machine/faults.ts";
import type { Result } from "../machine/machine.ts";
import { SelfPlay } from "../match/self-play.ts";
import { storedIn } from "../world/fields.ts";
import { builtInList, findByName } from "../world/names.ts";
import { finishingPlace, foundersOf } from "../world/seats.ts";
import type { Setup } from "../world/setup.ts";
import { show } from "../world/show.ts";
import { AnswerCounter, rankOf } from "./answers.ts";
import { addProblem, emptyTally, type Tally } from "./tally.ts";

/** The fields that wins can be split by: a character's, then a side's. */
export function splittingFields({ holders }: Program): Field[] {
  return [...holders.character.fields.values(), ...holders.side.fields.values()];
}

export interface SimulatorOptions {
  /** A field to split the wins by. */
  readonly by?: string;
  /** Leaves every match to the interpreter, which gives the same figures more slowly. */
  readonly interpret?: boolean;
}

/** Plays numbered matches between bots, and counts what happens. To count rules and rows, lower with "rules". */
export class Simulator {
  readonly selfPlay: SelfPlay;
  private readonly answers: AnswerCounter;
  private readonly by: Field | undefined;
  private readonly sides: readonly number[];

  /** Match `n` is the one with the seed "SEED/n". Throws a `SetupError` or a `RuleFault`. */
  constructor(game: Game, setup: Setup, seed: string, { by, interpret }: SimulatorOptions = {}) {
    this.answers = new AnswerCounter(game.program, () => this.selfPlay.machine);
    // The last part of a seed is read as a match's number, so one that ends in "/5" needs another after it.
    this.selfPlay = interpret
      ? new SelfPlay(game, setup, `${seed}/0`)
      : new CompiledPlay(game, setup, `${seed}/0`, { observer: this.answers });
    this.selfPlay.observe(this.answers);
    this.sides = builtInList(this.selfPlay.start, "sides");
    this.by =
      by === undefined ? undefined : findByName(splittingFields(game.program), by, ({ name }) => [name]);
  }

  run(first: number, count: number): Tally {
    const { machine } = this.selfPlay;
    const tally = emptyTally();
    const lengths: number[] = [];
    for (let number = first; number < first + count; number++) this.count(number, tally, lengths);
    tally.matches = count;
    lengths.forEach((matches, rounds) => tally.rounds.set(rounds, matches));
    for (const [key, counted] of this.answers.takeCounts()) tally.answers.set(key, counted);
    machine.reached!.forEach((isReached, mark) => isReached === 1 && tally.reached.add(mark));
    return tally;
  }

  /** Plays one match, and counts nothing. */
  outcomeOf(number: number): Result | RuleFault {
    const fault = this.attempt(number);
    this.answers.forgetMatch();
    return fault ?? this.selfPlay.machine.result!;
  }

  private count(number: number, tally: Tally, lengths: number[]): void {
    const { machine } = this.selfPlay;
    const fault = this.attempt(number);
    const result = fault ? undefined : machine.result!;
    this.answers.endMatch(result?.side);
    if (!result) {
      const { isLimit, message, span } = fault!;
      return addProblem(tally, {
        isLimit,
        first: number,
        place: placeOf(span),
        message,
        detail: renderFault(fault!),
        count: 1,
      });
    }
    if (result.side !== null) increase(tally.wins, this.sides.indexOf(result.side));
    else if (result.result === "draw") tally.draws++;
    else tally.noContests++;
    if (this.sides.length > 2)
      this.sides.forEach((side, position) =>
        increase((tally.places[position] ??= []), finishingPlace(machine, side) - 1),
      );
    if (result.ending !== null) increase(tally.endings, result.ending);
    increase(lengths, machine.rounds);
    if (this.by) this.split(tally, this.by, result.side);
  }

  private attempt(number: number): RuleFault | undefined {
    try {
      this.selfPlay.play(number);
      return undefined;
    } catch (error) {
      if (error instanceof RuleFault) return error;
      throw error;
    }
  }

  /** A side counts once for each value that any of the fighters it began with has at the end. */
  private split({ groups }: Tally, field: Field, winner: number | null): void {
    const { machine } = this.selfPlay;
    for (const side of this.sides) {
      const holders = field.owner === "side" ? [side] : foundersOf(machine, side);
      const seen: string[] = [];
      for (const { value, rank } of holders.flatMap((holder) => this.read(field, holder))) {
        if (seen.includes(value)) continue;
        seen.push(value);
        if (!groups.has(value)) groups.set(value, { value, order: [rank], played: 0, wins: 0, draws: 0 });
        const group = groups.get(value)!;
        group.played++;
        if (winner === side) group.wins++;
        else if (winner === null) group.draws++;
      }
    }
  }

  /** A list gives each of its items. */
  private read(field: Field, holder: number): { value: string; rank: number }[] {
    const { machine } = this.selfPlay;
    try {
      return machine.aside(() => {
        const value: Value | undefined =
          field.storage === "means"
            ? machine.evaluate(field.value!, [holder])
            : storedIn(machine, field, holder);
        if (value === undefined) return NO_VALUE;
        const [values, type] =
          field.type.kind === "list" && (value as List).length > 0
            ? [value as List, field.type.item]
            : [[value], field.type];
        return values.map((each) => ({ value: show(machine, each, type), rank: rankOf(each, type) }));
      });
    } catch (error) {
      // A meaning such as `opponent.score` need not hold once the match is over.
      if (error instanceof RuleFault || error instanceof Fault) return NO_VALUE;
      throw error;
    }
  }
}

const NO_VALUE = [{ value: "(no value)", rank: Infinity }];

function increase(counts: number[], position: number): void {
  counts[position] = (counts[position] ?? 0) + 1;
}
