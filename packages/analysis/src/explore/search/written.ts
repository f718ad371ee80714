// Plays plans as the rules that they are written as, on the path that `fight sim` takes. These are the figures of the report.
import { builtInList, type MatchEvent, RuleFault, SelfPlay, Simulator, strategyNames } from "@fight/runtime";
import { gameFor } from "../../study/cases.ts";
import type { Contender } from "../plans/plan.ts";
import { unusedName, withHouseRules } from "../plans/probe.ts";
import { DRAW, setupFor, UNFINISHED } from "../plans/trials.ts";
import { strategyLines } from "../plans/writing.ts";
import { counted, type Matchup, type Score, scoreOf, sum } from "./score.ts";
import type { Workshop } from "./workshop.ts";

export interface Written {
  readonly score: Score;
  /** A match that `side` won in its commonest way, and its number under the seed. */
  readonly sample?: { readonly number: number; readonly events: readonly MatchEvent[] };
}

/** The sample is the shortest of this many, so that it is quick to read. */
const SAMPLES = 4;
const TRIAL_MATCHES = 200;

/** Plays matches 1 to `matches` of the seed, which the search never plays. */
export function playWritten(workshop: Workshop, matchup: Matchup, side: number, matches: number): Written {
  const { contenders, settings } = matchup;
  const { probe, lineUp } = workshop.trials;
  // A match with no end would cost the simulator seconds, so such plans are left to the search's own way of playing.
  const trial = scoreOf(workshop, matchup, 0, Math.min(matches, TRIAL_MATCHES));
  if (trial.unfinished > 0 || trial.matches === 0) return { score: scoreOf(workshop, matchup, 0, matches) };

  const nameOf = (position: number): string =>
    unusedName(`plan_${position + 1}`, (name) => strategyNames(probe.game.program).includes(name));
  const text = contenders.flatMap((each: Contender, position) =>
    "lines" in each ? strategyLines(probe, nameOf(position), each.lines) : [],
  );
  const game = gameFor(withHouseRules(workshop.rules, text), "A plan");
  const [setup, { seed }] = [setupFor(lineUp, contenders, nameOf, settings), workshop.briefing];
  const simulator = new Simulator(game, setup, seed);
  const { machine, start } = simulator.selfPlay;
  const sides = builtInList(start, "sides");
  const won: { number: number; ending: number; rounds: number }[] = [];
  const score = counted(sides.length, game.program.endings.members.size, matches, (number) => {
    const result = simulator.outcomeOf(number);
    const winner =
      result instanceof RuleFault ? UNFINISHED : result.side === null ? DRAW : sides.indexOf(result.side);
    const match = {
      number,
      winner,
      ending: result instanceof RuleFault ? 0 : (result.ending ?? 0),
      rounds: machine.rounds,
    };
    if (winner === side && won.length < 100) won.push(match);
    return match;
  });

  const wins = score.wins[side]!;
  const typical = won
    .filter(({ ending }) => wins[ending] === Math.max(...wins) && sum(wins) > 0)
    .slice(0, SAMPLES);
  const [shortest] = typical.sort((a, b) => a.rounds - b.rounds);
  const events = shortest && SelfPlay.storyOf(game, setup, `${seed}/0`, shortest.number);
  return {
    score: { ...trial, ...score },
    sample: events && { number: shortest.number, events },
  };
}
