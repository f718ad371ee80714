// What runs in each of the site's worker threads.
import { parentPort, workerData } from "node:worker_threads";
import type { Clock } from "@fight/host";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import type { Notice, Notify } from "./notices.ts";
import type { ReadRules } from "./office/context.ts";

export type { ReadRules } from "./office/context.ts";

const post = (notices: readonly Notice[]): void => parentPort!.postMessage(notices);

/** Each message wakes the serving thread, so all the notices that follow from one answer go in one. */
function batched(): Notify {
  const waiting: Notice[] = [];
  return (notice) => {
    if (waiting.push(notice) === 1) queueMicrotask(() => post(waiting.splice(0)));
  };
}

export async function runSiteThread(clock: Clock, readRules: ReadRules): Promise<void> {
  const notify = workerData === "office" ? (notice: Notice) => post([notice]) : batched();
  // A fault in one match's timer must not stop the others.
  process.on("uncaughtException", (error) => notify({ notice: "problem", text: String(error.stack) }));
  const worker =
    workerData === "office"
      ? new (await import("./office/office.ts")).Office(notify, readRules)
      : new (await import("./tables/tables.ts")).Tables(notify, clock);
  expose(worker, nodeEndpoint(parentPort!));
}
