// Plays a number of matches, and counts how they ended.
import type { Fields } from "@fight/runtime";
import { type Estimate, shareOf } from "../../statistics/intervals.ts";
import type { Contender, Plan } from "../plans/plan.ts";
import { DRAW, UNFINISHED } from "../plans/trials.ts";
import type { Workshop } from "./workshop.ts";

export interface Score {
  /** None if the rules refuse the line-up. */
  readonly matches: number;
  /** For each side, its wins by each ending. */
  readonly wins: readonly (readonly number[])[];
  readonly draws: number;
  readonly unfinished: number;
  readonly rounds: number;
  /** For each side, the choices that its lines made in the first few matches, commonest first. */
  readonly choices: readonly (readonly Choice[])[];
  /** For each side, the questions that its lines left to chance in those. */
  readonly leftToChance: readonly (readonly string[])[];
}

export interface Choice {
  readonly question: string;
  readonly words: string;
  readonly times: number;
  /** The positions of the lines that made it. */
  readonly lines: readonly number[];
}

const MATCHES_HEARD = 100;

export interface Matchup {
  readonly contenders: readonly Contender[];
  readonly settings?: Fields;
}

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

export const winsOf = ({ wins, matches }: Score, side: number): Estimate =>
  shareOf(sum(wins[side]!), matches);

/** A draw is shared among the sides. */
export const pointsOf = ({ wins, draws, matches }: Score, side: number): Estimate =>
  shareOf(sum(wins[side]!) + draws / wins.length, matches);

/** `play` gives the winning side's position and the ending's, for the match of that number. */
export function counted(
  sides: number,
  endings: number,
  matches: number,
  play: (number: number) => { winner: number; ending: number; rounds: number },
): Omit<Score, "choices" | "leftToChance"> {
  const score = {
    matches,
    wins: Array.from({ length: sides }, () => new Array<number>(endings).fill(0)),
    draws: 0,
    unfinished: 0,
    rounds: 0,
  };
  for (let number = 1; number <= matches; number++) {
    const { winner, ending, rounds } = play(number);
    if (winner === UNFINISHED) score.unfinished++;
    else if (winner === DRAW) score.draws++;
    else score.wins[winner]![ending]!++;
    score.rounds += rounds;
  }
  return score;
}

export function scoreOf(
  workshop: Workshop,
  { contenders, settings }: Matchup,
  first: number,
  matches: number,
): Score {
  const { trials } = workshop;
  const isSeated = trials.seat(contenders, settings);
  const made = contenders.map(() => new Map<string, Choice>());
  const listener: typeof trials.listener = (line, side, choices) => {
    const position = (contenders[side] as Plan).lines.indexOf(line);
    for (const words of choices()) {
      const key = `${line.question} ${words}`;
      const choice = made[side]?.get(key) ?? { question: line.question, words, times: 0, lines: [] };
      made[side]?.set(key, {
        ...choice,
        times: choice.times + 1,
        lines: [...new Set([...choice.lines, position])],
      });
    }
  };
  trials.unanswered.clear();
  const endings = trials.probe.game.program.endings.members.size;
  const score = counted(contenders.length, endings, isSeated ? matches : 0, (number) => {
    trials.listener = number <= Math.min(MATCHES_HEARD, matches / 8) ? listener : undefined;
    const winner = trials.play(first + number);
    return { winner, ending: winner < 0 ? 0 : trials.ending!, rounds: trials.machine.rounds };
  });
  trials.listener = undefined;
  const leftToChance = contenders.map((_, side) =>
    [...trials.seats.keys()].filter((name) => trials.unanswered.has(`${side} ${name}`)),
  );
  return {
    ...score,
    leftToChance,
    choices: made.map((all) => [...all.values()].sort((a, b) => b.times - a.times)),
  };
}
