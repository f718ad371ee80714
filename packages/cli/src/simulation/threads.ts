import os from "node:os";
import { Worker } from "node:worker_threads";
import { type Pool, studyWorker } from "@fight/analysis";
import type { ExplorePool } from "@fight/analysis/explore";
import { ProgressBar } from "./progress.ts";

/** Without a limit, the space for new objects keeps growing through a long run. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };

/** The main thread cannot be given that limit, so it plays only in a study of up to this many matches. */
const SHORT_STUDY = 100_000;

const onNewThread: Pool["start"] = (onMessage, onError) =>
  new Worker(new URL("./worker.js", import.meta.url), { resourceLimits })
    .on("message", onMessage)
    .on("error", onError);

/** This thread has loaded the engine already, so it can end a small study before a new one has started. */
const onThisThread: Pool["start"] = (onMessage, onError) => {
  const answer = studyWorker(() => performance.now());
  let isOver = false;
  return {
    // Each batch waits its turn, so that Ctrl-C and the other threads' results are seen in between.
    postMessage: (message) =>
      setImmediate(() => {
        try {
          if (!isOver) onMessage(answer(message));
        } catch (error) {
          onError(error);
        }
      }),
    terminate: () => (isOver = true),
  };
};

/** The first Ctrl-C stops the work, and a second one the command. */
async function stoppably<Result>(
  work: (stop: AbortSignal, bar: ProgressBar) => Promise<Result>,
): Promise<Result> {
  const [stopping, bar] = [new AbortController(), new ProgressBar()];
  const stop = (): void => stopping.abort();
  process.once("SIGINT", stop);
  return work(stopping.signal, bar).finally(() => {
    process.off("SIGINT", stop);
    bar.clear();
  });
}

/** Runs a study of this many matches on threads, with a progress bar. */
export function onThreads<Result>(
  threads: number | undefined,
  matches: number,
  work: (pool: Pool) => Promise<Result>,
): Promise<Result> {
  let started = 0;
  return stoppably((stop, bar) =>
    work({
      size: threads ?? os.availableParallelism(),
      start: (...listeners) =>
        (started++ === 0 && matches <= SHORT_STUDY ? onThisThread : onNewThread)(...listeners),
      clock: globalThis,
      stop,
      onProgress: bar.update,
    }),
  );
}

export function exploringOnThreads<Result>(
  threads: number | undefined,
  work: (pool: ExplorePool) => Promise<Result>,
): Promise<Result> {
  return stoppably((stop, bar) =>
    work({
      size: threads ?? os.availableParallelism(),
      start: (onMessage, onError) =>
        new Worker(new URL("./explore-worker.js", import.meta.url))
          .on("message", onMessage)
          .on("error", onError),
      clock: globalThis,
      stop,
      onProgress: bar.updateSearch,
    }),
  );
}
