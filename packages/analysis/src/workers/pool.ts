// Shares the matches out among workers.
import { addTally, emptyTally, type Tally } from "@fight/runtime";
import type { Design } from "../study/design.ts";
import type { Batch, FromWorker, ToWorker } from "./player.ts";

export interface Progress {
  readonly played: number;
  readonly total: number;
  readonly unfinished: number;
  /** Counted from the moment when the first worker was ready. */
  readonly seconds: number;
}

export interface Pool<To = ToWorker, From = FromWorker, Done = Progress> {
  readonly size: number;
  /** Starts a thread or a Web Worker that answers each message through `studyWorker`, or through `exploreWorker`. */
  start(
    onMessage: (message: From) => void,
    onError: (error: unknown) => void,
  ): {
    postMessage(message: To): void;
    terminate(): unknown;
  };
  /** `globalThis` is one, under Node and in a browser. */
  readonly clock: {
    performance: { now(): number };
    setTimeout(act: () => void, milliseconds: number): unknown;
    clearTimeout(timer: unknown): void;
  };
  /** Ends the study early, with the figures so far. */
  readonly stop?: AbortSignal;
  onProgress?(progress: Done): void;
}

/** Long enough that messages cost nothing, and short enough for a smooth bar and a prompt stop. */
const BATCH_MILLISECONDS = 40;
/** With a second batch in hand, a thread never waits for the main one. */
const BATCHES_IN_HAND = 2;
/** After a stop, how long the batches in hand may take. If they all finish, no match number is skipped. */
const GRACE_MILLISECONDS = 1000;

/** Plays matches 1 to `matches` of each case. The cases take turns, so a run that is stopped has some of each. */
export function playCases(
  { cases, matches, by, interpret }: Design,
  pool: Pool,
): Promise<{ tallies: Tally[]; seconds: number }> {
  const { size: threads, clock, stop } = pool;
  const tallies = cases.map(emptyTally);
  const handedOut = cases.map(() => 0);
  const sizes = cases.map(() => 1);
  const total = matches * cases.length;
  let [left, outstanding, played, unfinished] = [total, 0, 0, 0];
  let started: number | undefined;
  const seconds = (): number => (started === undefined ? 0 : (clock.performance.now() - started) / 1000);

  const nextBatch = (): Batch => {
    const position = handedOut.indexOf(Math.min(...handedOut));
    // Batches shrink at the end, so that the threads finish together.
    const fairShare = Math.ceil(left / threads / BATCHES_IN_HAND);
    const count = Math.min(sizes[position]!, matches - handedOut[position]!, fairShare);
    const first = handedOut[position]! + 1;
    handedOut[position]! += count;
    left -= count;
    return { position, first, count };
  };

  return new Promise((resolve, reject) => {
    let [isOver, grace]: [boolean, unknown] = [false, undefined];
    const end = (settle: () => void): void => {
      isOver = true;
      clock.clearTimeout(grace);
      for (const worker of workers) void worker.terminate();
      settle();
    };
    const finish = (): void => end(() => resolve({ tallies, seconds: seconds() }));
    const workers = Array.from({ length: Math.min(threads, total) }, () => {
      const inHand: Batch[] = [];
      const onMessage = (message: FromWorker): void => {
        if (isOver) return;
        started ??= clock.performance.now();
        if (message !== "ready") {
          const { position, count } = inHand.shift()!;
          outstanding--;
          played += count;
          for (const problem of message.tally.problems.values()) unfinished += problem.count;
          addTally(tallies[position]!, message.tally);
          const fitting = Math.floor((count * BATCH_MILLISECONDS) / message.milliseconds);
          sizes[position] = Math.max(1, Math.min(fitting, sizes[position]! * 4));
          pool.onProgress?.({ played, total, unfinished, seconds: seconds() });
        }
        while (inHand.length < BATCHES_IN_HAND && left > 0 && !stop?.aborted) {
          inHand.push(nextBatch());
          outstanding++;
          worker.postMessage(inHand.at(-1)!);
        }
        if (outstanding === 0) finish();
      };
      const worker = pool.start(onMessage, (error) => end(() => reject(error)));
      worker.postMessage({
        cases: cases.map(({ rules, setup, seed }) => ({ rules, setup, seed })),
        by,
        interpret,
      });
      return worker;
    });
    stop?.addEventListener(
      "abort",
      () => (grace = clock.setTimeout(finish, outstanding > 0 ? GRACE_MILLISECONDS : 0)),
    );
  });
}
