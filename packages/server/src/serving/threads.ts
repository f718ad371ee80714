// Starts the site's worker threads, as they are first needed.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type Remote, wrap } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import type { Notice } from "../notices.ts";
import type { Office } from "../office/office.ts";
import type { Tables } from "../tables/tables.ts";

/** A table waits for the disk after each answer, so even one core is worth two of them. */
const TABLE_THREADS = Math.min(4, Math.max(2, availableParallelism()));

export class Threads {
  readonly office: Remote<Office>;
  /** Set by whoever takes the notices. */
  onNotice: (notice: Notice) => void = () => {};
  private readonly workers: Worker[] = [];
  private readonly tables: Remote<Tables>[] = [];
  private dealt = 0;

  constructor(
    private readonly entry: URL,
    private readonly onCrash: (error: Error) => void,
  ) {
    this.office = this.start("office");
  }

  /** The thread for a new match. */
  nextTables(): Remote<Tables> {
    return (this.tables[this.dealt++ % TABLE_THREADS] ??= this.start("tables"));
  }

  /** The thread for matches that are only read. Replaying a long log there holds up nobody who is playing. */
  get archive(): Remote<Tables> {
    return (this.tables[TABLE_THREADS] ??= this.start("tables"));
  }

  async close(): Promise<void> {
    await Promise.all([...this.tables.flatMap((each) => each.close()), this.office.close()]);
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  private start<Job>(job: "office" | "tables"): Remote<Job> {
    const worker = new Worker(this.entry, { workerData: job });
    // Any message that is not a list of notices is Comlink's.
    worker.on("message", (message: Notice[] | object) => {
      if (Array.isArray(message)) for (const notice of message) this.onNotice(notice);
    });
    worker.on("error", this.onCrash);
    this.workers.push(worker);
    return wrap<Job>(nodeEndpoint(worker));
  }
}
