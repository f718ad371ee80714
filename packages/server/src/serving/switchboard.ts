// Connects each socket to the match that it watches, and tells each member whose turn it is.
import { randomBytes } from "node:crypto";
import type { Remote } from "comlink";
import type { WebSocket } from "ws";
import type { Notice, SiteMatch } from "../notices.ts";
import type { FromSite, Member, Remark, ToSite } from "../protocol.ts";
import type { Tables } from "../tables/tables.ts";
import { Groups } from "./groups.ts";
import type { Threads } from "./threads.ts";
import { Turns } from "./turns.ts";

/** A browser that reads nothing is dropped when this much waits for it. It catches up from its cursor. */
const MOST_BUFFERED_BYTES = 8_000_000;
/** Every page asks again when it hears of a change, so they hear at most this often. */
const CHANGES_MS = 500;
const RETRY_MS = 5_000;

export interface Connection {
  readonly id: number;
  readonly socket: WebSocket;
  readonly member?: Member;
  readonly token?: string;
  watching?: { readonly match: string; readonly tables: Remote<Tables> };
  /** Its messages are handled in order, although one may wait for the office. */
  queue: Promise<void>;
  turns: string;
}

interface Live {
  readonly match: SiteMatch;
  readonly tables: Remote<Tables>;
}

export class Switchboard {
  readonly connections = new Map<number, Connection>();
  /** Tells this run of the site from the last. */
  private readonly boot = randomBytes(6).toString("hex");
  private readonly live = new Map<string, Live>();
  private readonly turns = new Turns();
  private readonly byMember = new Groups<number, Connection>();
  private calls: (Notice & { notice: "changed" })["calls"] = [];
  private changes: NodeJS.Timeout | undefined;
  private lastId = 0;

  constructor(
    private readonly threads: Threads,
    private readonly report: (problem: unknown) => void,
  ) {}

  connect(socket: WebSocket, member: Member | undefined, token: string | undefined): Connection {
    const connection = { id: ++this.lastId, socket, member, token, queue: Promise.resolve(), turns: "" };
    this.connections.set(connection.id, connection);
    if (member) this.byMember.add(member.id, connection);
    socket.on("close", () => {
      if (member) this.byMember.delete(member.id, connection);
      this.connections.delete(connection.id);
      this.receive(connection, { type: "unwatch" });
    });
    this.send(connection, { type: "hello", boot: this.boot, now: Date.now() });
    this.tellTurns([connection]);
    return connection;
  }

  /** The message has been checked against its schema and the sender's role. */
  receive(connection: Connection, message: ToSite): void {
    connection.queue = connection.queue.then(() => this.handle(connection, message)).catch(this.report);
  }

  send({ socket }: Connection, message: FromSite | string): void {
    if (socket.bufferedAmount > MOST_BUFFERED_BYTES) socket.terminate();
    else if (socket.readyState === socket.OPEN)
      socket.send(typeof message === "string" ? message : JSON.stringify(message));
  }

  turnsOf(member: Member | undefined): string[] {
    if (!member) return [];
    const calls = this.calls.flatMap(([challenge, id]) => (id === member.id ? challenge : []));
    return [...calls, ...this.turns.of(member)];
  }

  take(notice: Notice): void {
    switch (notice.notice) {
      case "out":
        for (const id of notice.sockets)
          if (this.connections.has(id)) this.send(this.connections.get(id)!, notice.text);
        return;
      case "begun": {
        const tables = this.threads.nextTables();
        this.live.set(notice.match.id, { match: notice.match, tables });
        return void tables.host(notice.match).catch(this.report);
      }
      case "waiting": {
        if (!this.live.has(notice.id)) return;
        const concerned = this.turns.set(notice.id, notice.waiting);
        if (concerned === "anyone") return this.tellTurns(this.connections.values());
        for (const member of concerned) this.tellTurns(this.byMember.get(member));
        return;
      }
      case "abandon":
        return void this.live.get(notice.id)?.tables.abandon(notice.id).catch(this.report);
      case "ended":
        return void this.conclude(notice.id);
      case "remarks":
        return this.toWatchers(notice.id, { type: "remarks", match: notice.id, remarks: notice.remarks });
      case "changed":
        this.calls = notice.calls;
        this.changes ??= setTimeout(() => this.tellOfChanges(), CHANGES_MS).unref();
        return;
      case "problem":
        return this.report(notice.text);
    }
  }

  private tellOfChanges(): void {
    this.changes = undefined;
    for (const connection of this.connections.values()) this.send(connection, { type: "changed" });
    this.tellTurns(this.connections.values());
  }

  private async conclude(id: string): Promise<void> {
    try {
      const blocks = await this.threads.office.conclude(id);
      this.live.delete(id);
      this.turns.set(id, undefined);
      this.toWatchers(id, { type: "settled", match: id, blocks });
    } catch (error) {
      // The log has the result, so nothing is lost while the league's file is held or its disk is full.
      this.report((error as Error).message);
      setTimeout(() => void this.conclude(id), RETRY_MS).unref();
    }
  }

  private async handle(connection: Connection, message: ToSite): Promise<void> {
    const { id, watching } = connection;
    if (message.type !== "watch" && message.type !== "unwatch") {
      const key = "key" in message ? message.key : undefined;
      if (!watching) return this.send(connection, { type: "refusal", key, message: "Open the match first." });
      return watching.tables.take(id, message, !!key?.startsWith(`${this.boot}:`));
    }
    connection.watching = undefined;
    await watching?.tables.unwatch(id);
    if (message.type === "watch" && this.connections.has(id)) await this.watch(connection, message);
  }

  private async watch(
    connection: Connection,
    { match: id, cursor }: ToSite & { type: "watch" },
  ): Promise<void> {
    const live = this.live.get(id);
    // A match under way is joined without waiting for the office, which may be held up.
    const found = this.threads.office.find(id).catch((error: unknown) => {
      this.report(error);
      return { match: undefined, remarks: [] as Remark[] };
    });
    const match = live?.match ?? (await found).match;
    if (!match) return this.send(connection, { type: "refusal", message: "There is no such match." });
    const tables = this.live.get(id)?.tables ?? this.threads.archive;
    if (!(await tables.watch(connection.id, match, connection.member, cursor))) return;
    const watching = (connection.watching = { match: id, tables });
    // The match may have ended since it was found.
    const latest = live && !this.live.has(id) ? this.threads.office.find(id) : found;
    void latest.then(({ match: stored, remarks }) => {
      if (connection.watching !== watching) return;
      if (remarks.length > 0) this.send(connection, { type: "remarks", match: id, remarks });
      if (stored?.settled) this.send(connection, { type: "settled", match: id, blocks: stored.settled });
    }, this.report);
  }

  private toWatchers(match: string, message: FromSite): void {
    for (const connection of this.connections.values())
      if (connection.watching?.match === match) this.send(connection, message);
  }

  private tellTurns(connections: Iterable<Connection>): void {
    for (const connection of connections) {
      const ids = this.turnsOf(connection.member);
      if (ids.join() !== connection.turns) this.send(connection, { type: "turns", ids });
      connection.turns = ids.join();
    }
  }
}
