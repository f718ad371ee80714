// A match that the engine's worker hosts, as a home for the match screen.
import type { Command, Composed, Composing, Result, SeatView } from "@fight/host";
import { signal } from "@preact/signals";
import { askEngine, type Engine, engine } from "../engine/engine.ts";
import type { Update } from "../engine/table.ts";
import type { MatchHome, Sharing } from "../match/match-home.ts";
import { newId } from "../saved/shelf.ts";

export interface Scene {
  readonly view: SeatView;
  readonly sharing: Sharing;
  readonly fault?: string;
}

/** Where the match is kept, so that it can be opened again at any time. */
export interface Keeper {
  open(api: Engine, table: string): Promise<Update>;
  /** Nothing is shown until this has settled. `taken` is the command that led here. */
  save(update: Update, view: SeatView, taken?: Command): Promise<void> | void;
}

export class OpenMatch implements MatchHome {
  readonly scene = signal<Scene | undefined>(undefined);
  /** Why it could not be opened, the last time that was tried. */
  readonly error = signal<Error | undefined>(undefined);
  private readonly table = newId();
  /** Which start of the worker has the match. */
  private life: number | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly id: string,
    private readonly keeper: Keeper,
  ) {}

  /** Opens it afresh from what its keeper has. */
  open(): void {
    this.inTurn((api) => this.reopen(api)).then(
      () => (this.error.value = undefined),
      (error: Error) => (this.error.value = error),
    );
  }

  close(): void {
    void this.inTurn((api) => api.close(this.table)).catch(() => {});
  }

  /** Calls are made one at a time. If the worker has been stopped since the last, the match is opened again first. */
  ask<Value>(work: (api: Engine, table: string) => Promise<Value>): Promise<Value> {
    return this.inTurn(async (api) => {
      if (this.life !== engine.starts) await this.reopen(api);
      return work(api, this.table);
    });
  }

  /** As `ask`, for a call that enters a command. */
  enter(
    command: Command,
    work: (api: Engine, table: string) => Promise<Update & { result: Result }>,
  ): Promise<Result> {
    return this.ask(async (api, table) => {
      const update = await work(api, table);
      await this.take(update, update.result.verdict === "taken" ? command : undefined);
      return update.result;
    });
  }

  send(promptId: string | undefined, command: Command): Promise<Result> {
    return this.enter(command, (api, table) => api.submit(table, promptId, command));
  }

  compose(composing: Composing): Promise<Composed> {
    return this.ask((api, table) => api.compose(table, composing));
  }

  handOver(seat: string | undefined): Promise<void> {
    return this.ask(async (api, table) => this.take(await api.handOver(table, seat)));
  }

  private inTurn<Value>(work: (api: Engine) => Promise<Value>): Promise<Value> {
    const done = this.queue.then(() => askEngine(work));
    this.queue = done.catch(() => {});
    return done;
  }

  private async reopen(api: Engine): Promise<void> {
    await this.take(await this.keeper.open(api, this.table));
    this.life = engine.starts;
  }

  private async take(update: Update, taken?: Command): Promise<void> {
    const earlier = update.isWhole ? [] : this.scene.peek()!.view.events;
    const view = { ...update.view, events: earlier.concat(update.view.events) };
    await this.keeper.save(update, view, taken);
    this.scene.value = { view, sharing: update.sharing, fault: update.fault };
  }
}
