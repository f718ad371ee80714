// Which matches wait for each member. It is kept by member, so that an answer costs no more on a busy site.
import { hasRole } from "../access.ts";
import type { Waiting } from "../notices.ts";
import type { Member } from "../protocol.ts";
import { Groups } from "./groups.ts";

export class Turns {
  private readonly awaited = new Map<string, readonly number[]>();
  private readonly matchesOf = new Groups<number, string>();
  /** The matches that want any referee, each with the members who cannot be that referee. */
  private readonly wantingReferee = new Map<string, readonly number[]>();

  /** Notes whom a match waits for now, or forgets the match. Gives the members whose turns may have changed. */
  set(match: string, waiting: Waiting | undefined): readonly number[] | "anyone" {
    const [before, { members = [], refereesBut } = {}] = [this.awaited.get(match) ?? [], waiting];
    for (const member of before) if (!members.includes(member)) this.matchesOf.delete(member, match);
    for (const member of members) this.matchesOf.add(member, match);
    if (waiting) this.awaited.set(match, members);
    else this.awaited.delete(match);

    const wantedReferee = this.wantingReferee.has(match);
    if (refereesBut) this.wantingReferee.set(match, refereesBut);
    else this.wantingReferee.delete(match);
    return wantedReferee || refereesBut ? "anyone" : [...before, ...members];
  }

  of(member: Member): string[] {
    const matches = new Set(this.matchesOf.get(member.id));
    if (hasRole(member, "referee"))
      for (const [match, seated] of this.wantingReferee) if (!seated.includes(member.id)) matches.add(match);
    return [...matches];
  }
}
