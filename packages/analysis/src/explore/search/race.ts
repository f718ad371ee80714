// Judges a changed plan against the one that it came from, in as few matches as will tell them apart.
//
// Both play the same seeds, so matches in which the change never applies cancel out. Most changes are plainly worse
// after a few dozen matches, and only the promising ones get thousands.
import type { Fields } from "@fight/runtime";
import type { Chance } from "../chance.ts";
import type { Contender, Plan } from "../plans/plan.ts";
import { DRAW } from "../plans/trials.ts";
import type { Choice } from "./score.ts";
import type { Workshop } from "./workshop.ts";

/** Who a plan is tried against, and what it is paid for. */
export interface Contest {
  readonly contenders: readonly Contender[];
  /** The side whose contender the plan replaces. */
  readonly side: number;
  readonly settings?: Fields;
  /** A win by this ending is worth `worth`, and any other win `otherwise`. Without it, every win is worth 1. */
  readonly ending?: { readonly position: number; readonly worth: number; readonly otherwise: number };
  /** A match in which a line makes this choice is worth nothing. */
  readonly withoutChoice?: Pick<Choice, "question" | "words">;
}

const FIRST_LOOK = 24;
/** How many standard errors ahead a change must be: to be taken early, and at the last look. */
const [CLEAR_LEAD, LEAD] = [3.2, 1.6];
/** It is given up when it is this many standard errors short of the gain that is looked for. */
const HOPELESS = 0.8;

export class Race {
  /** In matches of ordinary length. */
  spent = 0;
  private first = 0;
  /** What the leader scored with each seed, where it has played that one. */
  private readonly scores: Float64Array;

  constructor(
    private readonly workshop: Workshop,
    private readonly contest: Contest,
    public leader: Plan,
    /** The smallest gain worth looking for, as a share of matches. */
    private readonly gain: number,
    private readonly chance: Chance,
  ) {
    this.scores = new Float64Array(Math.ceil(0.8 / gain ** 2));
    this.lead(leader);
  }

  /** A new leader gets new seeds, or the plans would come to fit the old ones. */
  lead(plan: Plan): void {
    this.leader = plan;
    this.first = this.chance.block();
    this.scores.fill(NaN);
  }

  seat(plan: Plan): boolean {
    const { contenders, side, settings } = this.contest;
    return this.workshop.trials.seat(contenders.with(side, plan), settings);
  }

  play(number: number): number {
    const { trials, survey } = this.workshop;
    const { side, ending, contenders, withoutChoice } = this.contest;
    let isBarred = false;
    trials.listener =
      withoutChoice &&
      (({ question }, own, choices) =>
        (isBarred ||=
          own === side && question === withoutChoice.question && choices().includes(withoutChoice.words)));
    const winner = trials.play(number);
    trials.listener = undefined;
    this.spent += Math.max(1, trials.decisions / (2 * survey.decisions + 2));
    if (isBarred) return 0;
    if (winner === DRAW) return (ending?.otherwise ?? 1) / contenders.length;
    return winner !== side
      ? 0
      : !ending
        ? 1
        : trials.ending === ending.position
          ? ending.worth
          : ending.otherwise;
  }

  /** How many seeds the leader is judged on. A place past the last counts on from the first. */
  get size(): number {
    return this.scores.length;
  }

  playAt(place: number): number {
    return this.play(this.first + (place % this.size));
  }

  /** It leaves the leader seated. */
  leaderScores(places: readonly number[]): number[] {
    const { scores, size } = this;
    this.seat(this.leader);
    return places.map((place) => {
      if (Number.isNaN(scores[place % size])) scores[place % size] = this.playAt(place);
      return scores[place % size]!;
    });
  }

  /** Calls `judge` with the plan's mean lead and its standard error, after more and more matches, until it decides. */
  private run(
    plan: Plan,
    judge: (lead: number, error: number, isLast: boolean) => boolean | undefined,
  ): boolean {
    const { scores } = this;
    // Each starts at another seed, so that the leader's luck with a few of them does not decide every race.
    const start = this.chance.below(scores.length);
    let [played, sum, squares] = [0, 0, 0];
    for (
      let count = Math.min(FIRST_LOOK, scores.length);
      ;
      count = Math.min(Math.ceil(count * 1.6), scores.length)
    ) {
      const places = Array.from({ length: count - played }, (_, each) => start + played + each);
      const before = this.leaderScores(places);
      if (!this.seat(plan)) return false;
      places.forEach((place, each) => {
        const difference = this.playAt(place) - before[each]!;
        sum += difference;
        squares += difference ** 2;
      });
      played = count;
      // The 2 stands for differences that have not come up yet.
      const error = Math.sqrt(Math.max(0, squares - sum ** 2 / count) + 2) / count;
      const verdict = judge(sum / count, error, count === scores.length);
      if (verdict !== undefined) return verdict;
    }
  }

  isBetter(plan: Plan): boolean {
    return this.run(plan, (lead, error, isLast) => {
      if (isLast) return lead > LEAD * error && lead > this.gain / 3;
      return lead > CLEAR_LEAD * error ? true : lead + HOPELESS * error < this.gain ? false : undefined;
    });
  }

  /** For a simpler plan, which may be a very little worse. */
  isAsGood(plan: Plan): boolean {
    const loss = this.gain / 4;
    return this.run(plan, (lead, error, isLast) => {
      if (isLast) return lead + error / 2 > -loss;
      return lead - 2 * error > -loss ? true : lead + 2 * error < -loss ? false : undefined;
    });
  }
}
