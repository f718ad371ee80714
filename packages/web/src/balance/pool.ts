// The threads of a study or a search, as the workers see them. One thread plans and reports, and the others play.
import { type Charts, type Pool, studyWorker, type ToWorker } from "@fight/analysis";
import { exploreWorker, type ToExplorer } from "@fight/analysis/explore";
import { Complaint } from "@fight/lang";

/** Answers the messages of a study or of a search, until its thread is ended. */
export function answerOn(port: MessagePort): Promise<never> {
  const [play, explore] = [studyWorker(() => performance.now()), exploreWorker()];
  return new Promise((_, reject) => {
    port.onmessage = ({ data }: MessageEvent<ToWorker | ToExplorer>) => {
      try {
        port.postMessage("explore" in data || "job" in data ? explore(data) : play(data));
      } catch (error) {
        reject(error);
      }
    };
  });
}

/** A thread has one pool in its life. */
const stopping = new AbortController();
export const stopPool = (): void => stopping.abort();

/** The page cannot show progress faster than this, and each message costs it time. */
const SECONDS_BETWEEN_NEWS = 0.1;

/** At the other end of each port, a thread is in `answerOn`. */
export function poolOn<To, From, Done extends { seconds: number; stage?: string }>(
  ports: MessagePort[],
  tell: (progress: Done) => void,
): Pool<To, From, Done> {
  // Whoever uses the pool listens for a stop only from now on.
  if (stopping.signal.aborted) throw new Complaint("It was stopped before any match was played.");
  let told: Done | undefined;
  return {
    size: ports.length,
    start(onMessage) {
      const port = ports.pop()!;
      port.onmessage = ({ data }: MessageEvent<From>) => onMessage(data);
      return { postMessage: (message) => port.postMessage(message), terminate: () => port.close() };
    },
    clock: globalThis,
    stop: stopping.signal,
    onProgress(progress) {
      if (told && told.stage === progress.stage && progress.seconds - told.seconds < SECONDS_BETWEEN_NEWS)
        return;
      tell((told = progress));
    },
  };
}

/** Stands in for the charts, and notes what each was given. */
export const chartOrders = new Proxy({} as NonNullable<Charts>, {
  get:
    (_, chart) =>
    (...given: [caption: string]) => ({ kind: "figure", html: "", caption: given[0], chart, given }),
});
