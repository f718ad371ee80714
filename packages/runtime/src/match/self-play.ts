import { SeededRandom } from "../dice/random.ts";
import type { Game } from "../machine/code.ts";
import type { MatchEvent } from "../machine/events.ts";
import { Machine, type Observer } from "../machine/machine.ts";
import { REFEREE } from "../world/names.ts";
import { usualStrategy } from "../world/seats.ts";
import type { Setup } from "../world/setup.ts";
import { resumeSetup, startMachine } from "./start.ts";

/**
 * Plays matches between bots with nothing shown or logged. A seat with no bot in the
 * set-up uses the game's first strategy. Match `n` goes exactly as `Match` goes with the seed "SEED/n".
 */
export class SelfPlay {
  /** As the last match left it. */
  readonly machine: Machine;
  start: Machine;
  protected readonly dice: SeededRandom;
  readonly bots: SeededRandom;

  /** Throws a `SetupError` or a `RuleFault`. */
  constructor(game: Game, setup: Setup, seed: string) {
    this.dice = new SeededRandom(seed, "dice");
    this.bots = new SeededRandom(seed, "bots");
    this.machine = new Machine(game);
    this.machine.random = this.dice;
    this.machine.autopilot = { random: this.bots, observer: undefined };
    this.machine.reached = new Uint8Array(game.program.marks.length);
    this.start = this.started(setup);
  }

  /** Everything before the first die or question is the same in every match, so it is done once. */
  protected started(setup: Setup): Machine {
    const { game, reached } = this.machine;
    const start = startMachine(game, withBots(game, setup), { kind: "match" });
    start.reached = reached;
    resumeSetup(start);
    return start;
  }

  /** All that match `number` says, from its start. Throws a `SetupError` or a `RuleFault`. */
  static storyOf(game: Game, setup: Setup, seed: string, number: number): MatchEvent[] {
    const events: MatchEvent[] = [];
    const selfPlay = new SelfPlay(game, setup, seed);
    selfPlay.start = startMachine(game, withBots(game, setup), { kind: "match" });
    selfPlay.machine.events = events;
    selfPlay.play(number);
    return events;
  }

  observe(observer: Observer): void {
    this.machine.autopilot!.observer = observer;
  }

  /** The result is then in `machine`. Throws a `RuleFault`. */
  play(number: number): void {
    this.dice.startMatch(number);
    this.bots.startMatch(number);
    this.machine.copyFrom(this.start).waiting = undefined;
    this.machine.resume();
  }
}

/** The set-up, with the game's first strategy in each seat that has none. */
export function withBots(game: Game, setup: Setup): Setup {
  const seats = [...setup.characters.map(({ name }) => name), REFEREE];
  // Later entries win, however their names are spelled.
  const bots = [
    ...seats
      .filter((name) => !Object.hasOwn(setup.bots ?? {}, name))
      .map((name) => [name, usualStrategy(game)]),
    ...Object.entries(setup.bots ?? {}),
  ];
  return { ...setup, bots: Object.fromEntries(bots) as Setup["bots"] };
}
