// One match, and the sockets that watch it. Each is sent only its own viewer's view, and only when that has changed.
import { type Command, type Cursor, type HostedMatch, type Result, refused, type Viewer } from "@fight/host";
import type { Notify, SiteMatch } from "../notices.ts";
import type { FromSite, Member, ToSite } from "../protocol.ts";
import { mayWatch, viewerOf } from "./seating.ts";

interface Watcher {
  readonly member?: Member;
  cursor?: Cursor;
  /** The viewer that the cursor is good for. */
  viewer?: string;
  /** The last view that was worked out for it. */
  told?: ViewMessage;
}

type ViewMessage = FromSite & { type: "view" };

/** A message that tells nothing new must not be sent, since its coming would show that someone else has a secret. */
function isNews(message: ViewMessage, last: ViewMessage | undefined): boolean {
  if (!last || message.isWhole || message.view.events.length > 0) return true;
  const standing = ({ canAct, view }: ViewMessage): string =>
    JSON.stringify([canAct, { ...view, events: [] }]);
  return standing(message) !== standing(last);
}

/** Enough for every command that a phone could still be waiting on. */
const RESULTS_KEPT = 200;

/** Whether the host itself can tell that this came twice, by its prompt's id. */
function isAnswer(command: Command): boolean {
  if (command.type === "line") return !command.text.trimStart().startsWith("/");
  return ["answer", "words", "form", "continue"].includes(command.type);
}

export class Table {
  readonly watchers = new Map<number, Watcher>();
  /** By member and key. */
  private readonly results = new Map<string, Result>();
  private heldPrompt: string | undefined;

  constructor(
    readonly site: SiteMatch,
    public hosted: HostedMatch,
    private readonly notify: Notify,
    /** Whether its log is open for more. */
    public isLive: boolean,
  ) {}

  watch(socket: number, member: Member | undefined, cursor?: Cursor): boolean {
    if (!mayWatch(this.site, this.hosted, member)) return false;
    this.watchers.set(socket, { member, cursor });
    this.tell([socket]);
    return true;
  }

  /** Those who know the same and have read as far, as most spectators do, share one view. */
  tell(sockets: Iterable<number> = this.watchers.keys()): void {
    const { site, hosted } = this;
    const groups = new Map<string, { viewer: Viewer; since?: Cursor; sockets: number[] }>();
    for (const socket of sockets) {
      const watcher = this.watchers.get(socket)!;
      const viewer = viewerOf(site, hosted, watcher.member);
      const who = JSON.stringify(viewer);
      const since = (watcher.viewer ?? who) === who ? watcher.cursor : undefined;
      const key = `${who} ${since}`;
      if (!groups.has(key)) groups.set(key, { viewer, since, sockets: [] });
      groups.get(key)!.sockets.push(socket);
      watcher.viewer = who;
    }
    const readers = [...groups.values()];
    for (const [position, view] of hosted.views(readers).entries()) {
      const { viewer, since, sockets: group } = readers[position]!;
      const canAct = this.isLive && (viewer.seats.length > 0 || !!viewer.isReferee);
      const told: ViewMessage = {
        type: "view",
        match: site.id,
        title: site.title,
        view,
        isWhole: !since,
        canAct,
      };
      const to = group.filter((socket) => isNews(told, this.watchers.get(socket)!.told));
      for (const socket of group) Object.assign(this.watchers.get(socket)!, { cursor: view.cursor, told });
      if (to.length > 0) this.say(to, told);
    }
  }

  /** `isFromThisRun`: its key was made since the site last started, so if it had come before it would be remembered. */
  send(
    socket: number,
    { key, promptId, command }: ToSite & { type: "send" },
    isFromThisRun: boolean,
  ): Result {
    const { member } = this.watchers.get(socket)!;
    const own = `${member!.id} ${key}`;
    const earlier = this.results.get(own);
    if (earlier) return earlier;
    if (!this.isLive)
      return refused(
        "stale",
        this.hosted.match.waiting ? "This match is played elsewhere." : "This is over.",
      );
    if (!isFromThisRun && !(isAnswer(command) && promptId !== undefined))
      return refused("stale", "The site has restarted. If that did not go through, send it again.");
    const result = this.hosted.submit(viewerOf(this.site, this.hosted, member), promptId, command);
    if (result.verdict === "taken") this.results.set(own, result);
    if (this.results.size > RESULTS_KEPT) this.results.delete(this.results.keys().next().value!);
    return result;
  }

  compose(socket: number, { composing }: ToSite & { type: "compose" }): ReturnType<HostedMatch["compose"]> {
    return this.hosted.compose(
      viewerOf(this.site, this.hosted, this.watchers.get(socket)!.member),
      composing,
    );
  }

  /** Only someone who is being offered the reaction can hold the match up, and only once. */
  hold(socket: number): void {
    const prompt = this.hosted.promptFor(viewerOf(this.site, this.hosted, this.watchers.get(socket)!.member));
    if (
      !this.isLive ||
      prompt?.kind !== "question" ||
      prompt.asks.length === 0 ||
      this.heldPrompt === prompt.id
    )
      return;
    this.heldPrompt = prompt.id;
    this.hosted.holdForReaction();
    this.tell();
  }

  private say(sockets: readonly number[], message: FromSite): void {
    this.notify({ notice: "out", sockets, text: JSON.stringify(message) });
  }
}
