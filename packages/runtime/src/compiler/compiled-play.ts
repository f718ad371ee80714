import { Effect, Fault, type Field, type Routine, type Value } from "@fight/lang";
import type { Random } from "../dice/random.ts";
import type { Game, Slot } from "../machine/code.ts";
import { RuleFault } from "../machine/faults.ts";
import type { Machine } from "../machine/machine.ts";
import { SelfPlay, withBots } from "../match/self-play.ts";
import { buildMachine } from "../world/build.ts";
import { holdersOf, settleField } from "../world/fields.ts";
import { requireLineUp } from "../world/requirements.ts";
import type { Setup } from "../world/setup.ts";
import { compile, type Listeners, type Player, STEPS_FOR_LONG_WORK } from "./compile.ts";

/** Another set-up of the same line-up, ready to be played. */
export interface Seating {
  /** For the interpreter, and for generated code. */
  readonly start: Machine;
  readonly settled: Machine | undefined;
}

/** A pilot throws this to give a match up. The interpreter does not play that one again. */
export class Abandoned extends Error {}

/**
 * Plays the same matches as `SelfPlay`, through code that is generated for this game and set-up. On any trouble, such as a
 * fault, a long run or a page that forbids generated code, the interpreter plays that match again and has the last word.
 */
export class CompiledPlay extends SelfPlay {
  /** How many matches have been left to the interpreter. */
  interpreted = 0;
  /** The generated JavaScript, if there is any. */
  readonly source?: string;
  private readonly player?: Player;
  private readonly heap: Slot[] = [];
  /** The heap's size as each match begins. A `summon` adds to it. */
  private readonly size: number = 0;
  /** The fields that are worked out in each match, because dice decide them or a field before them. */
  private readonly rolledFields: readonly Field[] = [];
  private seating?: Seating;
  private isInterpreting = false;

  constructor(
    game: Game,
    setup: Setup,
    seed: string,
    private readonly listeners: Listeners,
  ) {
    super(game, setup, seed);
    this.machine.autopilot!.observer = listeners.observer;
    this.machine.autopilot!.pilot = listeners.pilot;
    const { startingOrder } = game.program;
    const first = startingOrder.findIndex(({ value }) => value!.effects & Effect.roll);
    this.rolledFields = first < 0 ? [] : startingOrder.slice(first);
    try {
      const start = this.settled(setup);
      const compiled = compile(start, listeners);
      this.size = start.heap.length;
      this.heap = this.machine.copyFrom(start).heap;
      this.player = compiled.instantiate(this.machine, this.dice, this.bots);
      this.source = compiled.source;
    } catch (error) {
      // The rules are at fault, or nest too deep for JavaScript, or generated code is forbidden here.
      if (![Fault, RuleFault, RangeError, EvalError].some((sort) => error instanceof sort)) throw error;
    }
  }

  /** A machine with every field worked out that is the same in each match. */
  private settled(setup: Setup): Machine {
    const { game, reached } = this.machine;
    const start = buildMachine(game, { ...withBots(game, setup), sides: setup.sides ?? [] });
    start.reached = reached;
    // A league can have any number of characters, and the interpreter too gives each field's first value its own steps.
    for (const field of game.program.startingOrder.filter((each) => !this.rolledFields.includes(each)))
      for (const holder of holdersOf(start, field.owner))
        start.aside(() => settleField(start, field, holder as number));
    return start;
  }

  /** Only with a pilot. The sheets, settings and strategies can differ from the first set-up's. Throws as the constructor does. */
  seatingFor(setup: Setup): Seating {
    return { start: this.started(setup), settled: this.player && this.settled(setup) };
  }

  seat(seating: Seating): void {
    this.seating = seating;
    this.start = seating.start;
  }

  /** With this a pilot calls the routine at that position of its list, in whichever way the match in hand is played. */
  caller(position: number): (values: readonly Slot[]) => Value {
    const routine: Routine = this.listeners.routines![position]!;
    const call = this.player?.calls[position];
    return (values) => (this.isInterpreting ? this.machine.evaluate(routine, values) : call!(values));
  }

  override play(number: number): void {
    try {
      this.isInterpreting = false;
      if (this.player) return this.playCompiled(number, this.player);
    } catch (error) {
      if (error instanceof Abandoned) throw error;
      this.listeners.observer?.forgetMatch();
    }
    this.interpreted++;
    this.interpret(number);
  }

  /** Plays a match with the interpreter, which can tell its story to `machine.events`. `random` stands in for all luck. */
  interpret(number: number, random?: Random): void {
    const { machine } = this;
    this.isInterpreting = true;
    machine.random = random ?? this.dice;
    machine.autopilot = { ...machine.autopilot!, random: random ?? this.bots };
    super.play(number);
  }

  private playCompiled(number: number, player: Player): void {
    const { machine, heap, size, rolledFields } = this;
    this.dice.startMatch(number);
    this.bots.startMatch(number);
    if (heap.length > size) heap.length = size;
    const first = this.seating?.settled!.heap;
    if (first) for (let place = 0; place < size; place++) heap[place] = first[place];
    else player.reset();
    machine.restart(heap, STEPS_FOR_LONG_WORK);
    if (rolledFields.length > 0) {
      for (const field of rolledFields)
        for (const holder of holdersOf(machine, field.owner)) settleField(machine, field, holder as number);
      requireLineUp(machine);
    }
    player.play();
  }
}
