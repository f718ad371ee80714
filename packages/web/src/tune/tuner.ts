// One game in Tune: what its controls show, and the changes that are on their way into its house rules.
import type { Progress } from "@fight/analysis";
import { batch, effect, signal } from "@preact/signals";
import { Run } from "../balance/run.ts";
import { type Game, games, saveGame, withBundled } from "../games/games.ts";
import { branchOff } from "../share/starting.ts";
import { redirect, route } from "../shell/route.ts";
import { toast } from "../ui/controls.tsx";
import { keep, keptAs } from "../ui/kept.ts";
import { inWorkshop } from "../workshop/workshop.ts";
import { type Control, controlsOf, type Tuning } from "./tuning.ts";

/** A change waits for the next tap or key, so that a run of them is checked once. */
export const TAP_PAUSE_MS = 250;
export const TYPING_PAUSE_MS = 800;

/** Under each set of rules. They are enough to show a shift of about two points in a share. */
const MATCHES = 10_000;
/** With fewer in all, even a large shift would pass for luck. */
export const FEWEST_MATCHES = 1_000;
const THREADS = 2;
/** The bots wait until the admin has paused, so that they never slow a tap down. */
const TRIAL_PAUSE_MS = 600;

/** A slow game is stopped early, and a very slow one even before it has played enough. */
const isLongEnough = ({ seconds, played }: Progress): boolean => seconds > (played < FEWEST_MATCHES ? 20 : 4);

/** What has been typed or tapped into a control, and is not yet in the rules. */
interface Draft {
  readonly value: string;
  /** Why it cannot be. */
  readonly fault?: string;
}

const draftsKey = (gameId: string): string => `${gameId}/tune`;

/** It outlives the part's view, which starts afresh when the first change makes a new game of a bundled one. */
export class Tuner {
  readonly tuning = signal<Tuning | Error | undefined>(undefined);
  readonly drafts = signal<ReadonlyMap<string, Draft>>(new Map());
  /** The house rules against the original game. */
  readonly trial = signal<Run | undefined>(undefined);
  readonly query = signal("");
  readonly openTopics = signal<ReadonlySet<number> | undefined>(undefined);
  readonly view: { scrollTop: number; focusId?: string } = { scrollTop: 0 };
  private readonly timers = new Map<string, number>();
  private trialTimer: number | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(public game: Game) {
    this.load();
    for (const [id, { value }] of keptAs<[string, Draft][]>(draftsKey(game.id)) ?? []) this.change(id, value);
  }

  get controls(): Control[] {
    const tuning = this.tuning.value;
    return !tuning || tuning instanceof Error
      ? []
      : tuning.topics.flatMap(({ items }) => items.flatMap(controlsOf));
  }

  get changes(): Control[] {
    return this.controls.filter(({ original }) => original !== undefined);
  }

  /** The bots play the plain game, unless every change is to one variant. */
  get triedVariant(): Control["variant"] {
    const [first, ...others] = this.changes.map(({ variant }) => variant);
    return others.every((each) => each?.name === first?.name) ? first : undefined;
  }

  /** Takes in a change that was made elsewhere: in Write, say, or in another tab. */
  show(game: Game): void {
    if (game === this.game) return;
    this.game = game;
    this.load();
  }

  change(id: string, value: string, pauseMs = 0): void {
    this.setDraft(id, { value });
    if (!this.trial.peek()?.outcome.peek()) this.tryOutSoon();
    clearTimeout(this.timers.get(id));
    this.timers.set(
      id,
      setTimeout(() => this.inTurn(() => this.write(id)), pauseMs),
    );
  }

  close(): void {
    clearTimeout(this.trialTimer);
    this.trial.peek()?.abandon();
  }

  private inTurn(work: () => Promise<void>): void {
    this.queue = this.queue.then(work);
  }

  private setDraft(id: string, draft?: Draft): void {
    const drafts = new Map(this.drafts.peek());
    if (draft) drafts.set(id, draft);
    else drafts.delete(id);
    this.drafts.value = drafts;
    this.keepDrafts();
  }

  /** What is not yet in the rules outlasts a reload too. */
  private keepDrafts(): void {
    keep(draftsKey(this.game.id), [...this.drafts.peek()]);
  }

  private load(): void {
    this.inTurn(async () => {
      this.tuning.value = await inWorkshop((api) => api.tuningOf(withBundled(this.game))).catch(
        (error: Error) => error,
      );
      this.tryOutSoon();
    });
  }

  private async write(id: string): Promise<void> {
    const draft = this.drafts.peek().get(id);
    if (!draft) return;
    const isLatest = (): boolean => this.drafts.peek().get(id) === draft;
    try {
      if (draft.value !== this.controls.find((control) => control.id === id)?.value) {
        const game = this.latest();
        const { entry, files, tuning } = await inWorkshop((api) =>
          api.tune(withBundled(game), id, draft.value),
        );
        // By now the admin may be typing in Write, and that must not be written over.
        if (this.latest() !== game) return this.write(id);
        batch(() => {
          this.save({ entry, files: { ...game.files, ...files } });
          this.tuning.value = tuning;
        });
        this.tryOutSoon();
      }
      // What is still being typed is not tidied under the admin's fingers.
      if (isLatest() && document.activeElement?.id !== inputId(id)) this.setDraft(id);
    } catch (error) {
      if (isLatest()) this.setDraft(id, { ...draft, fault: (error as Error).message });
    }
  }

  private latest(): Game {
    return games.peek().find(({ id }) => id === this.game.id) ?? this.game;
  }

  private save(files: Pick<Game, "entry" | "files">): void {
    const { id: old, origin } = this.game;
    const id = origin === "saved" ? (saveGame(old, files), old) : branchOff(this.game, files);
    this.game = games.peek().find((game) => game.id === id)!;
    if (id === old) return;
    keep(draftsKey(old), undefined);
    this.keepDrafts();
    this.view.focusId = document.activeElement?.id;
    if (route.peek()[0] === old) redirect(id, ...route.peek().slice(1));
    toast("Your house rules are saved as a game of their own.");
  }

  private tryOutSoon(): void {
    this.close();
    this.trial.value = undefined;
    this.trialTimer = setTimeout(() => this.tryOut(), TRIAL_PAUSE_MS);
  }

  private tryOut(): void {
    if (this.changes.length === 0) return;
    const variants = this.triedVariant && [this.triedVariant.name];
    const run = new Run(
      this.game,
      { question: { kind: "house rules" }, variants, matches: MATCHES, seed: "1" },
      THREADS,
    );
    this.trial.value = run;
    effect(function () {
      const progress = run.progress.value;
      if (!run.outcome.value && !(progress && isLongEnough(progress))) return;
      run.stop();
      this.dispose();
    });
  }
}

/** A control's id is any text, and an element's can have no spaces. */
export const inputId = (id: string): string => `tune-${encodeURIComponent(id)}`;
