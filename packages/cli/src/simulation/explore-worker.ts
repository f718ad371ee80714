import { parentPort } from "node:worker_threads";
import { exploreWorker, type ToExplorer } from "@fight/analysis/explore";

const answer = exploreWorker();
parentPort!.on("message", (message: ToExplorer) => parentPort!.postMessage(answer(message)));
