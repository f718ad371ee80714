// All that the match screen needs from wherever its match is hosted, in a worker or on a server.
import type { Command, Composed, Composing, Result } from "@fight/host";
import type { LogEvent } from "@fight/runtime";

export interface MatchHome {
  /** Tells this match from others, so that what is being typed outlasts a reload. */
  readonly id: string;
  /** By the time that it settles, the screen has been given the view that follows. An error's message is shown. */
  send(promptId: string | undefined, command: Command): Promise<Result>;
  compose(composing: Composing): Promise<Composed>;
  /** The player has begun to react to a brief offer, so the match should wait for them. */
  hold?(): void;
  /** Only at a shared device: gives the screen to one seat alone, or without one back to everybody. */
  handOver?(seat: string | undefined): Promise<void>;
}

/** How things stand among the people at one device. */
export interface Sharing {
  /** The seats whose secrets can always be shown, since nobody from another side is there. */
  readonly trusted: readonly string[];
  /** The seat that has the screen to itself. */
  readonly reader?: string;
  /** The seats that have private text waiting. */
  readonly unread: readonly string[];
  /** What was waiting for the reader. */
  readonly privateNews: readonly LogEvent[];
}
