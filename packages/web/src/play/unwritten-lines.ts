// Writing a match to the browser's database takes longer than drawing a move. So a move's lines are first noted in the
// tab's own storage, which is immediate and outlasts a reload, and the move is shown while it is being written.
import type { Saved } from "../engine/table.ts";
import { keep, keptAs } from "../ui/kept.ts";

interface Note {
  /** The length of the log before these lines. */
  readonly start: number;
  readonly lines: string;
  readonly seed?: string;
}

const keyOf = (id: string): string => `${id}/unwritten`;

/** Notes all of the log from `start` on, until it has been `written`. */
export function noteUntil(written: Promise<void>, id: string, { log, seed }: Saved, start: number): void {
  const from = Math.min(start, keptAs<Note>(keyOf(id))?.start ?? start);
  const note: Note = { start: from, lines: log.slice(from), seed };
  keep(keyOf(id), note);
  void written.then(() => keptAs(keyOf(id)) === note && keep(keyOf(id), undefined));
}

/** The match with any lines that a reload kept from being written, unless another tab has played on since. */
export function withNotedLines(id: string, { log, seed }: Saved): Saved {
  const note = keptAs<Note>(keyOf(id));
  const whole = note && note.start <= log.length ? log.slice(0, note.start) + note.lines : "";
  return whole.length > log.length && whole.startsWith(log)
    ? { log: whole, seed: note!.seed }
    : { log, seed };
}
