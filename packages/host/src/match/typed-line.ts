// Reads what was typed, /commands included, and lists the commands that can be used.
import { closest, counted, limits, withCommas } from "@fight/lang";
import { type Match, REFEREE } from "@fight/runtime";
import { refuse } from "../refusal.ts";
import { facesFor } from "../posts/labelled-dice.ts";
import { unsure } from "./answers.ts";
import type { Command, Reading, ScreenCommand, Unsure } from "./command.ts";
import { handRoll, howToGiveDice } from "./dice.ts";
import { isProse } from "./prose.ts";
import type { Actor, CommandHelp } from "./seat-view.ts";
import { askedSeats, isBrief, likelySeat, type MatchState, seatAtStart, seatCalled } from "./seats.ts";

export function commandsFor({ header, match }: MatchState, { seats, isReferee, sees }: Actor): CommandHelp[] {
  const { waiting, game } = match;
  const open = waiting?.kind === "question" ? waiting : undefined;
  const isLive = header.task.kind === "match" && !!waiting;
  const isAsked = askedSeats(match).some((seat) => seats.includes(seat));
  const plays = isLive && seats.some((seat) => seat !== REFEREE);
  const rules = isLive && isReferee;
  const hasQuiet = plays && [...game.program.questions.values()].some(({ quiet }) => quiet);
  const isShared = sees?.length === 0;
  const rows: [applies: unknown, usage: string, does: string][] = [
    [
      isAsked && game.program.questions.get(open!.name)!.isForm,
      "/form",
      "fill in the answer one field at a time",
    ],
    [isAsked && open!.offer, "/pass", "let this chance go by"],
    [waiting?.kind === "pause" && (plays || rules), "/continue", "end the pause"],
    [hasQuiet, `/ready ${isShared ? "NAME" : "LINE"}`, "say a line beforehand, to be used at its chance"],
    [hasQuiet, `/withdraw${isShared ? " NAME" : ""}`, "take that line back"],
    [plays || rules, "/say TEXT", "add role-play or a remark to the record"],
    [plays || rules, "/roll DICE [for PURPOSE]", "roll in the open, outside the rules"],
    [true, "/status [NAME]", "how things stand; with your name, your secrets too"],
    [isShared, "/private NAME", "read that seat's private text"],
    [isReferee, "/undo", "take back the last answer"],
    [rules, "/set NAME.FIELD = VALUE", "correct a field, as the referee; += and -= work too"],
    [rules, "/see", "see every secret, which the transcript notes"],
    [rules, "/bring NEWCOMER to NAME [as ROLE]", "bring someone in, on that side"],
    [rules, "/remove NAME", "take someone out of the match"],
    [rules, "/forfeit [NAME]", "give up, or declare that someone does"],
    [plays && !rules, "/forfeit", "give up"],
    [rules, "/bot NAME", "hand a seat to a bot, or back to its player"],
    [rules && isBrief(match), "/continue", "go on without waiting for reactions"],
    [rules && open?.offer && !isBrief(match), "/timeup", "pass for those who have not answered"],
    [rules, "/abandon", "end the match with no result"],
    [(plays || rules) && header.dice.mode === "live", "/word TEXT", "mix a word of your own into the dice"],
  ];
  return rows
    .filter(([applies]) => applies)
    .map(([, usage, does]) => ({ name: /\w+/.exec(usage)![0], usage, does }));
}

function readSet(match: Match, text: string): Command | Unsure {
  const named = seatAtStart(match, text, /\.|(?:['’]s)?\s+/g);
  const rest = (named?.rest ?? text).replace(/[−–—]/g, "-");
  const [, field = "", sign = "", written = ""] =
    /^([^=]+?)\s*([-+*/]?=)\s*(.*)$/s.exec(rest) ??
    /^(.+?)\s*()((?:\s-|\+)\s*[\d.]+)$/s.exec(rest) ??
    /^(\S+)\s+(to\s+|)(.+)$/s.exec(rest) ??
    refuse(
      "Say whose field, and its new value: /set NAME.FIELD = VALUE. A field of the match needs no name.",
      "usage",
    );
  if (sign === "*=" || sign === "/=") refuse("/set takes =, += or -=. Give the new value.", "usage");
  const target = named ? `${named.seat}.${field}` : field;
  const setting = (operator: string, value: string): Command => ({
    type: "set",
    target,
    value,
    ...((operator === "+=" || operator === "-=") && { operator }),
  });
  const [, direction, amount] = (sign === "" && /^\s*([-+])\s*([\d.]+)$/.exec(written)) || [];
  // The dashes of a text are kept as they were typed.
  if (!amount)
    return setting(sign, text.slice(text.length - written.length).replace(/^["“](.*)["”]$/s, "$1"));
  const choice = (reading: string, operator: string, value: string): Reading => ({
    reading,
    line: `/set ${target} ${operator} ${value}`,
    command: setting(operator, value),
  });
  const value = direction === "-" ? `-${amount}` : amount;
  return unsure(`"${written.trim()}" could be a change, or the new value.`, [
    choice(direction === "-" ? `take ${amount} off` : `add ${amount}`, `${direction}=`, amount),
    choice(`make it ${value}`, "=", value),
  ]);
}

function readBring(text: string): Command {
  const [, name = "", side = "", role] =
    /^(?:in\s+)?(.+?)\s+(?:in\s+)?(?:to|for|with)\s+(.+?)(?:['’]s side)?(?:\s+as\s+(?:an?\s+)?(.+))?$/is.exec(
      text,
    ) ??
    refuse(
      "Say who comes in, and on whose side: /bring NEWCOMER to NAME, or /bring NEWCOMER to NAME as ROLE.",
      "usage",
    );
  return { type: "bring", name, side, role };
}

/** `name` is without its slash, and `seat` is whoever typed it. Gives nothing if there is no such command. */
function readCommand(
  match: Match,
  actor: Actor,
  name: string,
  text: string,
  seat?: string,
): Command | ScreenCommand | Unsure | undefined {
  const named = (): string | undefined =>
    text === "" ? undefined : seatCalled(match, text.replace(/:$/, ""));
  const canSpeakFor = (other: string): boolean =>
    actor.seats.includes(other) || (other === REFEREE && !!actor.isReferee);
  switch (name) {
    case "undo":
    case "abandon":
    case "continue":
    case "timeup":
      return { type: name };
    case "pass":
      return { type: "words", seat, text: "/pass" };
    case "form":
      return { type: "form", seat, draft: { fields: {} } };
    case "word":
      return { type: name, seat, text };
    case "ready": {
      const other = seatAtStart(match, text, /\s*:\s*|\s+|$/g);
      return { type: name, seat: other?.seat ?? seat, text: other?.rest ?? text };
    }
    case "say":
    case "me":
    case "roll": {
      const other = seatAtStart(match, text, /\s*[:：]\s*/g);
      const isOwn = !other || !canSpeakFor(other.seat);
      return {
        type: name === "roll" ? name : "say",
        seat: isOwn ? seat : other.seat,
        text: isOwn ? text : other.rest,
      };
    }
    case "see":
      return text === "" || /^(all|everything)$/i.test(text) ? { type: name } : undefined;
    case "bring":
      return readBring(text);
    case "remove":
      return { type: name, name: named() ?? refuse("Say who leaves: /remove NAME.", "usage") };
    case "withdraw":
      return { type: name, seat: named() ?? seat };
    case "set":
      return readSet(match, text);
    case "forfeit": {
      const both = seatAtStart(match, text, /\s+to\s+/gi);
      return { type: name, seat, loser: both?.seat ?? (text || undefined), winner: both?.rest };
    }
    case "bot":
      return { type: name, name: named() ?? refuse("Say which seat: /bot NAME.", "usage") };
    case "status":
    case "private":
      return { type: "screen", name, seat: named() };
    case "quit":
    case "exit":
      return { type: "screen", name: "quit" };
    default:
      return undefined;
  }
}

/** Whether the line says only that a pause is over, and so is no answer to what follows. */
export function endsPause(line: string): boolean {
  return /^(|\/?continue|next|go|ok)$/i.test(line);
}

/** A game can have a choice called "help", which is then not a call for ours. */
function isAnswer(match: Match, seat: string | undefined, line: string): boolean {
  const understood = seat === undefined ? undefined : match.understand(seat, line);
  return !!understood && "reading" in understood && understood.reading !== "";
}

/** What a typed line stands for. `speaker` is the seat that it comes from, if that is known. Throws a `Refusal`. */
export function readLine(
  state: MatchState,
  actor: Actor,
  typed: string,
  speaker?: string,
): Command | ScreenCommand | Unsure {
  const { match } = state;
  const [line, seat] = [typed.trim(), speaker ?? likelySeat(match, actor)];
  if (line.length > limits.typedLine && !/^\/say\s/i.test(line))
    refuse(`A line can have at most ${withCommas(limits.typedLine)} characters.`);
  if (/^(\/?help|\/?\?|\/h)$/i.test(line) && (line !== "help" || !isAnswer(match, seat, line)))
    return { type: "screen", name: "help" };
  const [, slash, word = "", text = ""] = /^(\/?)(\p{L}+)\s*(.*)$/su.exec(line) ?? [];
  // A referee who is not being asked anything can only mean a command.
  const isCommand = slash || (speaker === REFEREE && !askedSeats(match).includes(speaker) && !isProse(line));
  const command = isCommand ? readCommand(match, actor, word.toLowerCase(), text, seat) : undefined;
  if (command) return command;
  if (slash) {
    const names = commandsFor(state, actor).map(({ name }) => `/${name}`);
    const near = closest(`/${word.toLowerCase()}`, ["/help", "/quit", ...names]);
    const advice = near ? `Did you mean ${near}?` : `There are ${names.join(", ")}.`;
    refuse(`There is no command /${word.slice(0, 30)}. ${advice}`, "usage");
  }
  // At a shared keyboard, "Ada: line" speaks for Ada.
  const named = actor.sees && seatAtStart(match, line, /\s*[:：]\s*/g);
  if (named && named.rest.startsWith("/")) return readLine(state, actor, named.rest, named.seat);
  const [roll, rest] = [handRoll(state), named?.rest ?? line];
  const faces = roll && facesFor(roll, rest);
  if (faces) return { type: "dice", faces };
  const isPaused = match.waiting?.kind === "pause";
  if (isPaused && endsPause(line)) return { type: "continue" };
  if (actor.sees && !named) {
    if (isPaused) refuse("The match is paused.", "paused");
    if (roll) refuse(`This needs ${counted(roll.dice.length, "number")}. ${howToGiveDice(roll.dice.length)}`);
  }
  return { type: "words", seat: named?.seat ?? seat, text: rest };
}
