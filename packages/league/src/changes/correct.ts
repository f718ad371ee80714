// Lets the organiser set a field by hand.
import { type Field, type Owner, present, spaced } from "@fight/lang";
import { findByName, readNumber, settleWorld, suggestion } from "@fight/runtime";
import { readTyped } from "../exchange/cells.ts";
import { LeagueError } from "../league-error.ts";
import type { League } from "../league.ts";
import { type EntryOf, TALLIES } from "../store/entries.ts";
import {
  type Change,
  type Holders,
  holdersIn,
  lastingFields,
  sameData,
  type Subject,
  subjectWords,
  valueIn,
  withChanges,
} from "../world/holders.ts";
import { requireMergeable, soundReason } from "./guards.ts";
import { findSubject } from "./names.ts";

/** The names of all that `correct` can set. */
export function correctableFields({ game }: League, owner: Owner): string[] {
  const names = lastingFields(game.program, owner).map(({ name }) => name);
  return [...new Set([...names, ...(owner === "character" ? TALLIES : [])])];
}

/** Sets a lasting field, or a character's wins, losses or draws. The value is typed as in a roster's cell. */
export function correct(
  league: League,
  who: Subject,
  typed: string,
  value: string,
  why: string,
): EntryOf<"correction"> {
  return league.write(() => {
    const [subject, reason] = [findSubject(league, who.owner, who.names), soundReason(why)];
    const fields = lastingFields(league.game.program, subject.owner);
    const tallies = subject.owner === "character" ? TALLIES : [];
    const field = findByName(fields, typed, ({ name }) => [name]);
    const column = findByName(tallies, typed, (name) => [name]);
    if (!field && !column) {
      const advice = suggestion(typed, correctableFields(league, subject.owner), "There is");
      throw new LeagueError(
        `The rules keep no field called ${typed} for ${subjectWords(subject)}. ${advice}`.trim(),
      );
    }
    const count = readNumber(value);
    if (column && !(typeof count === "number" && count >= 0))
      throw new LeagueError(`${column} must be a whole number, 0 or more.`);
    const changes = field ? [changeOf(league, subject, field, value)] : [];
    if (!column && sameData(changes[0]!.from, changes[0]!.to))
      throw new LeagueError(`That is ${subjectWords(subject)}'s ${spaced(field!.name)} already.`);
    requireMergeable(league, changes);
    return league.record({
      kind: "correction",
      reason,
      changes,
      ...(column && { tally: { name: subject.names[0]!, [column]: count } }),
    });
  });
}

function changeOf(league: League, subject: Subject, { name: field, type }: Field, value: string): Change {
  const { game } = league;
  const snapshot = league.store.snapshot();
  const data = readTyped(value, type);
  // A team that has never fought is known to nobody yet, and may still be handed a title.
  const isTeam = present(type).kind === "side" && Array.isArray(data);
  const to = isTeam ? findSubject(league, "side", data.map(String)).names : data;
  const settled = (holders: Holders): Holders =>
    holdersIn(game.program, settleWorld(game, league.setup({ ...snapshot, holders }, [subject])));
  const cell = { ...subject, field };
  return {
    ...cell,
    from: valueIn(settled(snapshot.holders), cell),
    to: valueIn(settled(withChanges(snapshot.holders, [{ ...cell, to }])), cell),
  };
}
