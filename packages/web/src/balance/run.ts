// A study or a search under way, as the page sees it.
import type { Progress } from "@fight/analysis";
import type { ExploreProgress } from "@fight/analysis/explore";
import { signal } from "@preact/signals";
import { proxy, type Remote, transfer } from "comlink";
import { type Game, withBundled } from "../games/games.ts";
import { newWorkshop } from "../workshop/workshop.ts";
import type { WorkshopApi } from "../workshop/workshop.worker.ts";
import type { Report, SearchReport, SearchRequest, StudyRequest } from "./questions.ts";

/** Each thread holds its own copy of the game, which a phone with many cores has little memory for. */
const STUDY_THREADS = 6;
/** A search takes minutes, which is worth that memory. It has no work for more threads than this. */
const SEARCH_THREADS = 16;
/** A stop is heard within a second or two. If it is not, the rules are holding the thread up. */
const STOP_PATIENCE_MS = 5_000;

class ThreadedWork<Done, Outcome> {
  readonly progress = signal<Done | undefined>(undefined);
  /** There is none until it is over. */
  readonly outcome = signal<Outcome | Error | undefined>(undefined);
  readonly isStopping = signal(false);
  private readonly planner = newWorkshop();

  constructor(
    mostThreads: number,
    plan: (
      api: Remote<WorkshopApi>,
      ports: MessagePort[],
      tell: (progress: Done) => void,
    ) => Promise<Outcome>,
  ) {
    const players = Array.from({ length: Math.min(navigator.hardwareConcurrency || 1, mostThreads) }, () => ({
      thread: newWorkshop(),
      channel: new MessageChannel(),
    }));
    const ports = players.map(({ channel }) => channel.port1);
    const tell = (progress: Done): void => void (this.progress.value = progress);
    // A player settles only when it fails.
    void Promise.race([
      this.planner.run((api) => plan(api, transfer(ports, ports), proxy(tell))),
      ...players.map(({ thread, channel: { port2 } }) =>
        thread.run<Outcome>((api) => api.answerOn(transfer(port2, [port2]))),
      ),
    ])
      .catch((error: Error) => error)
      .then((outcome) => {
        this.outcome.value = outcome;
        for (const thread of [this.planner, ...players.map(({ thread }) => thread)]) thread.stop();
      });
  }

  /** Ends it early, with a report of what there is so far. */
  stop(): void {
    if (this.outcome.peek()) return;
    this.isStopping.value = true;
    this.planner.run((api) => api.stopPool(), STOP_PATIENCE_MS).catch(() => {});
  }

  /** Ends it at once, with no report. */
  abandon(): void {
    this.planner.stop();
  }
}

export class Run extends ThreadedWork<Progress, Report> {
  constructor(
    readonly game: Game,
    readonly request: StudyRequest,
    mostThreads = STUDY_THREADS,
  ) {
    super(mostThreads, (api, ...pool) => api.study(withBundled(game), request, ...pool));
  }

  get gameId(): string {
    return this.game.id;
  }
}

/** What the admin has taken from a search into their game, and that game as it was then saved. */
export interface Adopted {
  readonly game: Game;
  readonly isMended?: boolean;
  readonly bot?: { readonly strategy: string; readonly samples: readonly string[] };
}

export class Search extends ThreadedWork<ExploreProgress, SearchReport> {
  readonly adopted = signal<Adopted | undefined>(undefined);

  constructor(
    readonly game: Game,
    readonly request: SearchRequest,
    adopted?: Adopted,
  ) {
    super(SEARCH_THREADS, (api, ...pool) => api.search(withBundled(game), request, ...pool));
    this.adopted.value = adopted;
  }

  /** Its report follows the admin into the house rules that they make from it. */
  get gameId(): string {
    return (this.adopted.value ?? this).game.id;
  }
}
