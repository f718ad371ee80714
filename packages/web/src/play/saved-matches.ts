// The matches that are kept in this browser.
import { outcomeText } from "@fight/documents";
import { type SeatView, seatWords } from "@fight/host";
import { listed } from "@fight/lang";
import type { DiceChoice } from "@fight/runtime";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { askEngine } from "../engine/engine.ts";
import type { LineUp } from "../engine/line-up.ts";
import type { Saved } from "../engine/table.ts";
import { type Game, withBundled } from "../games/games.ts";
import { billingOf, castOf } from "../match/cast.ts";
import { newId, Shelf } from "../saved/shelf.ts";
import { download, fileName } from "../ui/files.ts";
import { OpenMatch } from "./open-match.ts";
import { noteUntil, withNotedLines } from "./unwritten-lines.ts";

export interface SavedMatch extends Saved {
  readonly game: string;
  /** The part that it is listed in. One in Characters is the making of a character. */
  readonly part: "play" | "desk" | "characters";
  /** What lists show, so that they need not replay it. */
  readonly title: string;
  readonly standing: string;
  readonly isOver: boolean;
  /** What a rematch starts from. */
  readonly booking?: Booking;
  /** At the desk, how many events had been posted before the last post was entered. */
  readonly posted?: number;
}

export interface Booking {
  readonly lineUp: LineUp;
  readonly dice: DiceChoice;
}

export const savedMatches = new Shelf<SavedMatch>("matches");

/** Those that have just been started, and so are told from their beginning. */
export const unseen = new Set<string>();

export function listing(
  view: SeatView,
  title = billingOf(castOf(view.events)),
): Pick<SavedMatch, "title" | "standing" | "isOver"> {
  const { prompt, outcome, events } = view;
  const round = events.findLast((event) => event.type === "round")?.text;
  const awaited = prompt?.kind === "question" ? prompt.waitingFor.map(({ seat }) => seatWords(seat)) : [];
  const underWay = [round, awaited.length > 0 && `${listed(awaited)} to play`].filter(Boolean).join(" · ");
  return { title, standing: outcome ? outcomeText(outcome) : underWay || "Under way", isOver: !prompt };
}

/** Gives its id. */
export async function addMatch(match: SavedMatch): Promise<string> {
  const id = newId();
  await savedMatches.save(id, match);
  return id;
}

export async function startMatch(game: Game, part: SavedMatch["part"], booking: Booking): Promise<string> {
  const { view, newLines, seed } = await askEngine((api) =>
    api.start(withBundled(game), booking.lineUp, booking.dice),
  );
  const id = await addMatch({ game: game.id, part, log: newLines, seed, booking, ...listing(view) });
  unseen.add(id);
  return id;
}

export const downloadLog = ({ title, log }: Pick<SavedMatch, "title" | "log">): void =>
  download(`${fileName(title)}.jsonl`, log);

/** Opens a match that is on the shelf, saves each change, and follows what another tab does to it. */
export function useSavedMatch(id: string, saved: SavedMatch): OpenMatch {
  const [match, known] = useMemo(() => {
    /** `log` is what the shelf had when this last looked, and `recovered` what a reload had kept from it. */
    const known: { log?: string; recovered: string } = { recovered: "" };
    const match = new OpenMatch(id, {
      open(api, table) {
        const stored = savedMatches.get(id)!;
        const whole = withNotedLines(id, stored);
        [known.log, known.recovered] = [stored.log, whole.log.slice(stored.log.length)];
        return api.resume(table, whole, stored.part === "desk");
      },
      async save({ newLines, seed }, view) {
        const [before, lines] = [savedMatches.get(id), known.recovered + newLines];
        if (lines === "" || !before) return;
        const [start, log] = [known.log!.length, known.log + lines];
        [known.log, known.recovered] = [log, ""];
        const written = savedMatches.save(id, { ...before, log, seed, ...listing(view, before.title) });
        // What a judge is shown goes on to a forum, so it waits until it would outlast the tab too.
        if (before.part === "desk") await written;
        else noteUntil(written, id, { log, seed }, start);
      },
    });
    return [match, known];
  }, [id]);
  useLayoutEffect(() => void (saved.log !== known.log && match.open()), [match, saved]);
  useLayoutEffect(() => () => match.close(), [match]);
  return match;
}
