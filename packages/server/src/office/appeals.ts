// A player's appeal against a result, from its making until an organiser has heard it.
import { refuse } from "@fight/host";
import { type League, lineUpWords } from "@fight/league";
import type { Appeal } from "../protocol.ts";
import { Records } from "./records.ts";

const MOST_WAITING = 5;

export class Appeals {
  private readonly open: Records<Appeal>;
  /** These are kept so that the match's page can tell whoever appealed. */
  private readonly dismissed: Records<Appeal>;

  constructor(private readonly league: League) {
    this.open = new Records(league, "appeal");
    this.dismissed = new Records(league, "dismissed appeal");
  }

  get waiting(): Appeal[] {
    return this.open.all();
  }

  add(appeal: Omit<Appeal, "match">): void {
    const entry = this.league.store.entry(appeal.entry);
    if (entry?.kind !== "match") refuse(`Entry ${appeal.entry} is not a match.`);
    if (this.waiting.filter(({ by }) => by === appeal.by).length >= MOST_WAITING)
      refuse(`You have ${MOST_WAITING} appeals waiting to be heard.`);
    this.open.put(appeal.id, { ...appeal, match: lineUpWords(entry) });
  }

  dismiss(id: string): void {
    this.league.write(() => {
      const appeal = this.open.get(id);
      if (appeal) this.dismissed.put(id, appeal);
      this.open.remove(id);
    });
  }

  /** Once a result is overturned, its page says so to everyone. */
  close(entry: number): void {
    for (const records of [this.open, this.dismissed])
      for (const { id } of records.all().filter((each) => each.entry === entry)) records.remove(id);
  }

  /** What became of this member's appeal against the entry, in a sentence for them alone. */
  newsFor(name: string, entry: number): string | undefined {
    const isTheirs = (appeal: Appeal): boolean => appeal.entry === entry && appeal.by === name;
    if (this.waiting.some(isTheirs)) return "Your appeal is waiting to be heard.";
    return this.dismissed.all().some(isTheirs)
      ? "Your appeal was dismissed, and the result stands."
      : undefined;
  }
}
