// Plays a number of matches, and counts how they ended.
import type { Fields } from "@fight/runtime";
import { type Estimate, shareOf } from "../../statistics/intervals.ts";
import type { Contender } from "../plans/plan.ts";
import { DRAW, UNFINISHED } from "../plans/trials.ts";
import { choicesIn } from "./climb.ts";
import type { Workshop } from "./workshop.ts";

export interface Score {
  /** None if the rules refuse the line-up. */
  readonly matches: number;
  /** For each side, its wins by each ending. */
  readonly wins: readonly (readonly number[])[];
  readonly draws: number;
  readonly unfinished: number;
  readonly rounds: number;
  /** For each side, how often its lines made each choice. */
  readonly choices: readonly (readonly { question: string; words: string; times: number }[])[];
}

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
): Omit<Score, "choices"> {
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
  const score = counted(
    contenders.length,
    trials.probe.game.program.endings.members.size,
    isSeated ? matches : 0,
    (number) => {
      const winner = trials.play(first + number);
      return { winner, ending: winner < 0 ? 0 : trials.ending!, rounds: trials.machine.rounds };
    },
  );
  const choices = contenders.map((_, side) => {
    const all = new Map<string, Score["choices"][number][number]>();
    for (const [line, times] of isSeated ? trials.uses(side) : [])
      for (const words of times > 0 ? choicesIn(workshop, line) : []) {
        const key = `${line.question} ${words}`;
        all.set(key, { question: line.question, words, times: times + (all.get(key)?.times ?? 0) });
      }
    return [...all.values()].sort((a, b) => b.times - a.times);
  });
  return { ...score, choices };
}
