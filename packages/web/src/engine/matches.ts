// What the page can ask about the matches that it has open, each by an id of the page's choosing.
import { type Block, transcript } from "@fight/documents";
import {
  type Command,
  type Composed,
  type Composing,
  peopleIn,
  privateText,
  refuse,
  type Result,
  seatsToTell,
  replyBlocks,
} from "@fight/host";
import { type DiceChoice, nameFault, REFEREE } from "@fight/runtime";
import type { GameFiles } from "../page/assemble.ts";
import { openGame } from "./games.ts";
import { type LineUp, setupOf } from "./line-up.ts";
import { emptyWorld, type Sheet, sheetOf } from "./sheets.ts";
import { type Saved, Table, type Update } from "./table.ts";

const tables = new Map<string, Table>();

const tableOf = (id: string): Table =>
  tables.get(id) ?? refuse("This match is no longer open. Reload the page.");

function opened(id: string, table: Table): Update {
  tables.set(id, table);
  return table.update();
}

async function newTable(files: GameFiles, lineUp: LineUp, dice: DiceChoice): Promise<Table> {
  const { rules, game } = openGame(files, lineUp.variants);
  return Table.start({ rules: rules.bundle, game, setup: await setupOf(game, lineUp), dice });
}

/** Gives the start of a log, for the page to save and then `resume`. */
export async function start(files: GameFiles, lineUp: LineUp, dice: DiceChoice): Promise<Update> {
  return (await newTable(files, lineUp, dice)).update();
}

/** As `start`, for the game's own `create`. */
export function create(files: GameFiles, name: string): Update {
  const { rules, game } = openGame(files);
  const fault = nameFault(name);
  if (fault) refuse(fault);
  const setup = { ...emptyWorld(), characters: [{ name, fields: {} }] };
  return Table.start({ rules: rules.bundle, game, setup, task: { kind: "create", as: name } }).update();
}

/** The character that a finished `create` has made. */
export function created(id: string): Promise<Sheet> {
  const { match } = tableOf(id).hosted;
  const { name, fields } = match.lasting().characters[0]!;
  return sheetOf(match.game, { name, fields });
}

export const resume = (id: string, saved: Saved, isDesk: boolean): Update =>
  opened(id, Table.resume(saved, isDesk));

export const close = (id: string): void => void tables.delete(id);

export function submit(
  id: string,
  promptId: string | undefined,
  command: Command,
): Update & { result: Result } {
  const table = tableOf(id);
  const result = table.hosted.submit(table.viewer, promptId, command);
  if (result.verdict === "taken") table.handOver(undefined);
  return { ...table.update(), result };
}

export function compose(id: string, composing: Composing): Composed {
  const { hosted, viewer } = tableOf(id);
  return hosted.compose(viewer, composing);
}

export function handOver(id: string, seat: string | undefined): Update {
  tableOf(id).handOver(seat);
  return tableOf(id).update();
}

/** A command that was taken in a trial, and the question that was open then. */
export interface TrialStep {
  readonly asked?: string;
  readonly command: Command;
}

/** Plays a match with seeded dice, and gives the same commands again for as long as they fit. */
export async function trial(
  id: string,
  files: GameFiles,
  { lineUp, seed, steps }: { lineUp: LineUp; seed: string; steps: readonly TrialStep[] },
): Promise<Update & { fitted: number }> {
  const table = await newTable(files, lineUp, { mode: "seeded", seed });
  const misfit = steps.findIndex(({ asked, command }) => {
    const { waiting } = table.hosted.match;
    if (asked !== (waiting?.kind === "question" ? waiting.name : undefined)) return true;
    return table.hosted.submit(table.viewer, undefined, command).verdict !== "taken";
  });
  return { ...opened(id, table), fitted: misfit < 0 ? steps.length : misfit };
}

export type Post = Command & { readonly type: "post"; readonly seat: string };

/** A post speaks for its author alone, whatever names and commands it holds. */
const authorOf = (seat: string): Table["viewer"] => ({ seats: [seat], isReferee: seat === REFEREE });

export const previewPost = (id: string, post: Post): Result =>
  tableOf(id).hosted.preview(authorOf(post.seat), undefined, post);

export function submitFrom(id: string, seat: string, command: Command): Update & { result: Result } {
  const table = tableOf(id);
  const result = table.hosted.submit(authorOf(seat), undefined, command);
  return { ...table.update(), result };
}

export interface Replies {
  readonly reply: Block[];
  /** For each person who has been told anything in private: what is new, and all of it. */
  readonly secrets: readonly { readonly seat: string; readonly news: Block[]; readonly all: Block[] }[];
  /** Give this as `since` once the next post is entered. */
  readonly told: number;
}

/** What the judge has to send, for all that has happened since that many events. */
export function replies(id: string, since: number): Replies {
  const { hosted } = tableOf(id);
  const { events } = hosted.logged;
  const news = events.slice(since);
  const secrets = peopleIn(hosted.match).map((seat) => ({
    seat,
    news: seatsToTell(hosted, news).includes(seat) ? transcript(privateText(news, [seat]), seat) : [],
    all: transcript(privateText(events, [seat]), seat),
  }));
  return {
    reply: replyBlocks(hosted, news),
    secrets: secrets.filter(({ all }) => all.length > 0),
    told: events.length,
  };
}
