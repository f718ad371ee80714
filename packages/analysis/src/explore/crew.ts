// Shares a search's jobs out among workers.
import { StudyError } from "../study/plan.ts";
import type { Pool } from "../workers/pool.ts";
import type { FromExplorer, InputOf, Job, JobName, ResultOf, ToExplorer } from "./jobs.ts";
import type { Briefing } from "./search/workshop.ts";

export interface ExploreProgress {
  /** What it is doing, such as "Looking for counters". */
  readonly stage: string;
  /** How much of the work is done, from 0 to 1. It is an estimate. */
  readonly share: number;
  readonly seconds: number;
}

export type ExplorePool = Pool<ToExplorer, FromExplorer, ExploreProgress>;

/** What a job throws once the search has been asked to stop. */
export class Stopped extends Error {}

interface Waiting {
  readonly job: Job;
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: unknown) => void;
}

interface Hand {
  readonly worker: ReturnType<ExplorePool["start"]>;
  isBusy: boolean;
  waiting?: Waiting;
}

/** No stage has more jobs than this side by side, so more workers would only use memory. */
const MOST_WORKERS = 16;

export class Crew {
  private readonly hands: Hand[];
  private readonly queue: Waiting[] = [];
  private failure: { error: unknown } | undefined;
  /** After a stop, jobs are taken again only to report what was found. */
  private isWindingUp = false;

  constructor(
    private readonly pool: ExplorePool,
    briefing: Briefing,
  ) {
    this.hands = Array.from({ length: Math.min(pool.size, MOST_WORKERS) }, () => {
      const worker = pool.start(
        (message) => this.hear(hand, message),
        (error) => this.fail(error),
      );
      const hand: Hand = { worker, isBusy: true };
      worker.postMessage({ explore: briefing });
      return hand;
    });
    pool.stop?.addEventListener("abort", () => this.isWindingUp || this.dropAll(new Stopped()));
  }

  get isStopped(): boolean {
    return !!this.pool.stop?.aborted;
  }

  windUp(): void {
    this.dropAll(new Stopped());
    this.isWindingUp = true;
  }

  /** Takes up the search again after `windUp`, unless it has been stopped meanwhile. */
  carryOn(): boolean {
    this.isWindingUp = false;
    return !this.isStopped;
  }

  run<Name extends JobName>(
    name: Name,
    input: InputOf<Name>,
    purpose = "",
    houseRules?: readonly string[],
  ): Promise<ResultOf<Name>> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure.error;
      if (this.isStopped && !this.isWindingUp) throw new Stopped();
      this.queue.push({
        job: { name, input, purpose, houseRules },
        resolve: resolve as Waiting["resolve"],
        reject,
      });
      this.handOut();
    });
  }

  dismiss(): void {
    for (const { worker } of this.hands) void worker.terminate();
  }

  private handOut(): void {
    for (const hand of this.hands) {
      if (hand.isBusy || this.queue.length === 0) continue;
      [hand.isBusy, hand.waiting] = [true, this.queue.shift()!];
      hand.worker.postMessage({ job: hand.waiting.job });
    }
  }

  private hear(hand: Hand, { result, refusal }: FromExplorer): void {
    const { waiting } = hand;
    [hand.isBusy, hand.waiting] = [false, undefined];
    if (refusal === undefined) waiting?.resolve(result);
    else waiting?.reject(new StudyError(refusal));
    this.handOut();
  }

  private fail(error: unknown): void {
    this.failure = { error };
    this.dropAll(error);
  }

  private dropAll(error: unknown): void {
    for (const waiting of [...this.queue.splice(0), ...this.hands.map((hand) => hand.waiting)])
      waiting?.reject(error);
  }
}
