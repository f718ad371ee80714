// A match that is hosted on this device. The page keeps its log, so the worker can be stopped at any time.
import { type Cursor, HostedMatch, peopleIn, type SeatView, type Viewer, Viewers } from "@fight/host";
import {
  type LogEvent,
  LoggedMatch,
  type LogStore,
  type NewMatch,
  readLog,
  renderFault,
} from "@fight/runtime";
import type { Sharing } from "../match/match-home.ts";
import { gameOfLog } from "./games.ts";

export interface Saved {
  readonly log: string;
  /** The seed of the sealed dice, until the log reveals it. */
  readonly seed?: string;
}

/** What has changed since the last one. */
export interface Update {
  readonly view: SeatView;
  /** The view's events start from the beginning, and replace those that the page has. */
  readonly isWhole: boolean;
  readonly sharing: Sharing;
  readonly newLines: string;
  readonly seed?: string;
  /** The last fault in the rules, with its place, for an author. It may hold secrets. */
  readonly fault?: string;
}

class Outbox implements LogStore {
  lines = "";
  constructor(private seed?: string) {}
  append = (lines: string): void => void (this.lines += lines);
  readSeed = (): string | undefined => this.seed;
  keepSeed = (seed: string | undefined): void => void (this.seed = seed);
}

const randomBytes = (count: number): Uint8Array => crypto.getRandomValues(new Uint8Array(count));

export class Table {
  readonly hosted: HostedMatch;
  private readonly viewers: Viewers;
  private told: { readonly sees: string; readonly cursor: Cursor } | undefined;
  private privateNews: LogEvent[] = [];
  private fault: string | undefined;

  private constructor(
    logged: LoggedMatch,
    private readonly store: Outbox,
    /** A judge's screen shows nobody's secrets, even if only one side is played by people. */
    private readonly isDesk: boolean,
  ) {
    this.hosted = new HostedMatch(logged, { onFault: (fault) => (this.fault = renderFault(fault)) });
    this.viewers = new Viewers(this.hosted);
    this.hosted.advance();
  }

  static start(match: NewMatch): Table {
    const store = new Outbox();
    return new Table(LoggedMatch.start(match, { randomBytes, store }), store, false);
  }

  static resume({ log, seed }: Saved, isDesk = false): Table {
    const [read, store] = [readLog(log), new Outbox(seed)];
    return new Table(
      LoggedMatch.resume(read, { randomBytes, store }, gameOfLog(read.header.content)),
      store,
      isDesk,
    );
  }

  get viewer(): Viewer {
    return this.isDesk ? { ...this.viewers.viewer, sees: [] } : this.viewers.viewer;
  }

  /** Gives the screen to one seat alone, or without one back to everybody. */
  handOver(seat: string | undefined): void {
    this.viewers.reader = seat;
    this.privateNews = seat === undefined ? [] : this.viewers.takeUnread(seat);
  }

  update(): Update {
    const { hosted, viewers, viewer, store, fault } = this;
    const sees = JSON.stringify(viewer.sees);
    const isWhole = this.told?.sees !== sees;
    const view = hosted.view(viewer, isWhole ? undefined : this.told!.cursor);
    const newLines = store.lines;
    viewers.takeNews();
    this.told = { sees, cursor: view.cursor };
    [store.lines, this.fault] = ["", undefined];
    const sharing = {
      trusted: viewers.trusted,
      reader: viewers.reader,
      unread: peopleIn(hosted.match).filter((seat) => viewers.hasUnread(seat)),
      privateNews: this.privateNews,
    };
    return { view, isWhole, sharing, newLines, seed: store.readSeed(), fault };
  }
}
