// The one way in to a match, for a terminal, a forum's judge, a chat and a browser alike.
import { Complaint, withCommas } from "@fight/lang";
import { isAside, type LoggedMatch, type Match, REFEREE, type RuleFault, type LogStep } from "@fight/runtime";
import { performPost } from "../posts/perform-post.ts";
import { type Command, NO_PROGRESS, type Result, type ScreenCommand, type Taken } from "./command.ts";
import { compose, type Composed, type Composing } from "./compose.ts";
import { lateness } from "./lateness.ts";
import { plan } from "./plan.ts";
import { type Actor, type Cursor, type Prompt, type SeatView, type Viewer } from "./seat-view.ts";
import { actingSeat, isBrief } from "./seats.ts";
import { secretBlocks } from "./secrets.ts";
import { carryOut, judged, rehearsal, type Stage } from "./stage.ts";
import { type Clock, TimeLimit } from "./time-limit.ts";
import { commandsFor, readLine } from "./typed-line.ts";
import { EventIndex, fieldsOf, promptOf } from "./view.ts";

/** Bots and dice give this many inputs at a stretch, which takes about a twentieth of a second. */
const BUDGET = 1_000;
/** After this many inputs in a row with no person's among them, the match is taken to be endless. */
const LONGEST_RUN = 100_000;

/** Long enough to read a line and press a button. */
const REACTION_MS = 8_000;

function perform(stage: Stage, actor: Actor, command: Command): Result {
  return command.type === "post"
    ? performPost(stage, actor, command)
    : judged(stage, () => carryOut(stage, plan(stage.state, actor, command)));
}

export interface HostOptions {
  /** With a clock, a long run of bots goes on in stretches, between other work. Without one, it runs to its end at once. */
  readonly clock?: Clock;
  readonly timeLimitMs?: number;
  /** How long a live match waits for reactions. */
  readonly reactionMs?: number;
  /** Hears of each fault in the rules, with what led up to it. Both may hold secrets. */
  readonly onFault?: (fault: RuleFault, before: NonNullable<LogStep["before"]>) => void;
}

/** The log as a stage. It keeps the last step that it took, and whether the referee has asked to see everything. */
type LiveStage = Stage & { last?: LogStep; hasLooked?: boolean };

/** Its methods throw whatever the log's store throws, and the match is then as it was. */
export class HostedMatch {
  /** Why dice and bots cannot go on. */
  obstacle: Pick<LogStep, "fault" | "refusal"> | undefined;
  private readonly listeners = new Set<() => void>();
  private readonly index = new EventIndex();
  private readonly timeLimit: TimeLimit;
  /** How many stretches bots have run since a person was last needed. */
  private stretches = 0;
  private cancelRun: (() => void) | undefined;
  /** Finding what a seat is offered takes a search, and another seat's answer to the same question does not change it. */
  private offers: { id: string; bySeat: Map<string, ReturnType<Match["offered"]>> } | undefined;
  private lastFault: RuleFault | undefined;
  private ledUpToFault: LogStep["before"];

  /** Nothing is rolled until `advance`. `logged` holds every secret: show people only what `view` gives. */
  constructor(
    readonly logged: LoggedMatch,
    private readonly options: HostOptions = {},
  ) {
    this.timeLimit = new TimeLimit(logged, options.clock, () => this.unattended(() => this.timeUp()));
  }

  get match(): Match {
    return this.logged.match;
  }

  view(viewer: Viewer, since?: Cursor): SeatView {
    return this.views([{ viewer, since }])[0]!;
  }

  /** A view for each reader. What all of them may know is worked out only once. */
  views(readers: readonly { viewer: Viewer; since?: Cursor }[]): SeatView[] {
    if (readers.length === 0) return [];
    const { match, logged } = this;
    const { rounds, seats, waiting } = match;
    const isLive = logged.header.task.kind === "match" && !!waiting;
    const [status, outcome] = [match.status(), waiting ? undefined : match.outcome];
    return readers.map(({ viewer, since }) => ({
      ...this.eventsFor(viewer, since),
      round: rounds,
      seats,
      status,
      own: viewer.seats.map((seat) => ({
        seat,
        fields: fieldsOf(match, viewer, seat),
        beforehand: isLive && seat !== REFEREE ? match.quietQuestions(seat) : [],
      })),
      prompt: this.promptFor(viewer),
      outcome,
      commands: commandsFor(logged, viewer),
    }));
  }

  /** One part of `view`, for a caller that needs no more. */
  eventsFor(viewer: Viewer, since: Cursor = [0, 0]): Pick<SeatView, "events" | "cursor"> {
    return this.index.read(this.logged.events, viewer, since);
  }

  /** One part of `view`, for a caller that needs no more. */
  promptFor(viewer: Viewer): Prompt | undefined {
    const { logged, obstacle } = this;
    const id = logged.promptId!;
    if (this.stretches > 0) return { id, kind: "running" };
    if (obstacle) {
      const fault = viewer.isReferee ? obstacle.fault?.message : undefined;
      return { id, kind: "stuck", reason: obstacle.refusal ?? fault ?? "The rules went wrong." };
    }
    const prompt = promptOf(logged, viewer, (seat) => {
      if (this.offers?.id !== id) this.offers = { id, bySeat: new Map() };
      if (!this.offers.bySeat.has(seat)) this.offers.bySeat.set(seat, this.match.offered(seat));
      return this.offers.bySeat.get(seat);
    });
    const problem = prompt?.kind === "dice" && prompt.roll ? { problem: logged.listProblem } : {};
    return prompt && { ...prompt, ...problem, ...this.timeLimit.state };
  }

  /** What a typed line stands for, so that a screen can answer /help and its like itself. */
  read(actor: Actor, line: string, seat?: string): Command | ScreenCommand | Result {
    return judged(this.stage(), () => readLine(this.logged, actor, line, seat));
  }

  /** How a command would be taken. Nothing is entered, and nothing is learned of what would follow. */
  preview(actor: Actor, promptId: string | undefined, command: Command): Result {
    return (
      lateness(this.logged, this.index, actor, promptId, command) ??
      perform(rehearsal(this.logged, this.stage().onFault), actor, command)
    );
  }

  /** How an answer that is being typed and tapped together reads so far. Throws a `Refusal` for another's seat. */
  compose(actor: Actor, composing: Composing): Composed {
    const seat = actingSeat(this.match, actor, composing.seat);
    return compose(this.match, (command) => this.preview(actor, undefined, command), { ...composing, seat });
  }

  /** With a `promptId`, a command that comes late or comes twice changes nothing. */
  submit(actor: Actor, promptId: string | undefined, command: Command): Result {
    // A mistake that can be seen beforehand enters none of a post.
    const early =
      command.type === "post" || (command.type === "answer" && command.prose)
        ? this.preview(actor, promptId, command)
        : lateness(this.logged, this.index, actor, promptId, command);
    if (early && early.verdict !== "taken") return { ...early, ...NO_PROGRESS };
    if (command.type === "continue" && this.obstacle && actor.isReferee) {
      this.advance();
      return { verdict: "taken", ...NO_PROGRESS };
    }
    const stage = this.stage();
    const result = this.logged.together(() => perform(stage, actor, command));
    const secrets =
      stage.hasLooked && result.verdict === "taken" ? secretBlocks(this.logged, this.lastFault) : undefined;
    if (stage.last) this.settle(stage.last, 0);
    return secrets ? { ...(result as Taken), secrets } : result;
  }

  /**
   * The listener is called after each change, once it is saved. A secret change counts too, so send a viewer their
   * view only if it differs from their last.
   */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Lets dice and bots run until a person is needed. Call it once to begin, or to go on after a restart. */
  advance(): void {
    this.settle(this.logged.advance(BUDGET), this.stretches);
  }

  /** Starts the time limit for what is waited for now, unless it is running. Call it once people can see the prompt. */
  startClock(): void {
    const { timeLimitMs, reactionMs = REACTION_MS } = this.options;
    const limit = isBrief(this.match) ? reactionMs : timeLimitMs;
    if (limit !== undefined && this.stretches === 0) this.timeLimit.start(limit);
  }

  /** Someone has begun to react, so the match waits for them as it would for any answer. */
  holdForReaction(): void {
    if (isBrief(this.match))
      this.timeLimit.extend(this.options.timeLimitMs ?? 6 * (this.options.reactionMs ?? REACTION_MS));
  }

  /** Stops its timers. The log is the caller's to close. */
  close(): void {
    this.timeLimit.stop();
    this.cancelRun?.();
  }

  private stage(): LiveStage {
    const onFault = (fault: RuleFault): void => {
      this.lastFault = fault;
      this.options.onFault?.(fault, this.ledUpToFault ?? []);
    };
    const stage: LiveStage = {
      state: this.logged,
      onFault,
      take: (move) => {
        const step = this.logged.enter(move, BUDGET);
        this.ledUpToFault = step.before;
        if (move.type !== "answer") this.offers = undefined;
        if (step.isTaken) {
          stage.hasLooked ||= move.type === "look";
          // These do not advance, so whatever held the match up still does.
          const isStill = move.type === "word" || isAside(move);
          if (!isStill) this.lastFault = undefined;
          stage.last = isStill
            ? { ...step, ...this.obstacle, isRunning: this.stretches > 0 || undefined }
            : step;
        }
        stage.isStopped = !!step.fault || step.refusal !== undefined;
        return step;
      },
    };
    return stage;
  }

  /** Takes note of how the last step left the match, and tells the listeners. */
  private settle({ fault, refusal, before = [], isRunning }: LogStep, stretches: number): void {
    const { clock, onFault } = this.options;
    const isEndless = isRunning && (stretches + 1) * BUDGET >= LONGEST_RUN;
    const endless = `Bots and dice have played ${withCommas(LONGEST_RUN)} answers and rolls in a row. Does it ever end?`;
    this.obstacle = isEndless
      ? { refusal: endless }
      : fault || refusal !== undefined
        ? { fault, refusal }
        : undefined;
    this.stretches = isRunning && !isEndless ? stretches + 1 : 0;
    this.cancelRun?.();
    if (this.stretches > 0 && !clock) return this.advance();
    if (this.stretches > 0) this.cancelRun = clock!.after(0, () => this.unattended(() => this.advance()));
    this.timeLimit.stopIfMet();
    if (fault && fault !== this.lastFault) onFault?.(fault, before);
    this.lastFault = fault ?? this.lastFault;
    for (const listener of this.listeners) listener();
  }

  /** Runs work that a timer started. It has no caller to throw to, so a full disk becomes the match's obstacle. */
  private unattended(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Complaint)) throw error;
      this.settle({ events: [], isTaken: false, refusal: error.message }, 0);
    }
  }

  /** An offer is passed. Anything else is for the referee to settle. */
  private timeUp(): void {
    const { verdict } = this.submit({ seats: [], isReferee: true }, undefined, { type: "timeup" });
    if (verdict !== "taken") for (const listener of this.listeners) listener();
  }
}
