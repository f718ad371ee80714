// Who is in a match, and who may act for whom.
import { listed, type Question } from "@fight/lang";
import { findByName, type Match, REFEREE, type Replayed, suggestion } from "@fight/runtime";
import { refuse } from "../refusal.ts";
import type { Actor } from "./seat-view.ts";

/** A match as it stands, whether it is under way or has been replayed from its log. */
export type MatchState = Pick<Replayed, "header" | "match" | "events" | "promptId">;

export const seatWords = (seat: string): string => (seat === REFEREE ? "the referee" : seat);

/** The seats that no bot plays, the referee's among them. */
export function peopleIn({ seats }: Match): string[] {
  return seats.flatMap(({ name, bot }) => (bot ? [] : name));
}

/** The seats that can answer the open question: first those that are waited for, then those that may change theirs. */
export function askedSeats({ waiting }: Match): string[] {
  return waiting?.kind === "question" ? [...waiting.seats, ...waiting.changeable] : [];
}

/** The open question as the rules declare it. Unlike `match.question`, it runs no rules, so it costs nothing. */
export function openQuestion({ waiting, game }: Match): Question | undefined {
  return waiting?.kind === "question" ? game.program.questions.get(waiting.name) : undefined;
}

/** Whether the match waits only a moment, for those who may react to what has just happened. */
export function isBrief({ waiting }: Match): boolean {
  return waiting?.kind === "question" && !!waiting.brief;
}

/** Whether the seat's next answer must wait for a pause to end. To those who cannot react, a wait for reactions is one. */
export function isPausedFor(match: Match, seat: string | undefined): boolean {
  return match.waiting?.kind === "pause" || (isBrief(match) && !askedSeats(match).includes(seat!));
}

export function seatCalled({ seats }: Match, typed: string): string {
  const names = seats.map(({ name }) => name);
  return (
    findByName(names, typed, (name) => [name]) ??
    refuse(
      `There is nobody called ${typed.slice(0, 80)} in this match. ${suggestion(typed, names)}`.trim(),
      "usage",
    )
  );
}

/** The seat whose name the text starts with, and the rest. A name can hold spaces, so the longest wins. */
export function seatAtStart(
  { seats }: Match,
  text: string,
  separator: RegExp,
): { seat: string; rest: string } | undefined {
  for (const { index, 0: gap } of [...text.slice(0, 200).matchAll(separator)].reverse()) {
    const seat = findByName(seats, text.slice(0, index), ({ name }) => [name]);
    if (seat) return { seat: seat.name, rest: text.slice(index + gap.length).trim() };
  }
  return undefined;
}

/** The actor's seat that is most likely meant when none is named. */
export function likelySeat(match: Match, { seats, sees = [] }: Actor): string | undefined {
  const { waiting } = match;
  const [awaited, changeable] = waiting?.kind === "question" ? [waiting.seats, waiting.changeable] : [];
  const people = peopleIn(match).filter((seat) => seats.includes(seat));
  const characters = seats.filter((seat) => seat !== REFEREE);
  const candidates = [seats, characters, characters.filter((seat) => changeable?.includes(seat))];
  return (
    awaited?.find((seat) => people.includes(seat)) ??
    sees[0] ??
    candidates.find(({ length }) => length === 1)?.[0]
  );
}

/** The seat that a command is for. It refuses one that is not the actor's to play. */
export function actingSeat(match: Match, actor: Actor, named?: string): string {
  const { seats } = actor;
  if (named === undefined && seats.length === 0) refuse("You have no seat in this match.", "not-yours");
  const seat =
    named === undefined
      ? (likelySeat(match, actor) ?? refuse(`Say who this is for: ${listed(seats, "or", 12)}.`, "which-seat"))
      : seatCalled(match, named);
  if (seat !== REFEREE && !peopleIn(match).includes(seat)) refuse(`${seat} is played by a bot.`, "not-yours");
  return seats.includes(seat) || (seat === REFEREE && actor.isReferee)
    ? seat
    : refuse(`You do not play ${seat}. ${suggestion(seat, seats, "You play")}`.trim(), "not-yours");
}
