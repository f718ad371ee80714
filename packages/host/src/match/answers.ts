// Plans what a seat says: an answer, a line said beforehand, or a remark.
import { listed } from "@fight/lang";
import { type Data, looseName, type Move, type Understood } from "@fight/runtime";
import { refuse } from "../refusal.ts";
import { type Command, type Draft, NO_PROGRESS, type Reading, refused, type Unsure } from "./command.ts";
import { facesIn, handRoll, rollWords } from "./dice.ts";
import { fillForm, withMenuChoice } from "./forms.ts";
import type { Plan, Planned } from "./plan.ts";
import { countWords, isProse } from "./prose.ts";
import type { Actor } from "./seat-view.ts";
import { askedSeats, isPausedFor, type MatchState, openQuestion } from "./seats.ts";

type Words = Command & { type: "words" };

export function unsure(reason: string, choices: readonly Reading[]): Unsure {
  return { verdict: "unsure", reason, choices, ...NO_PROGRESS };
}

export function planRemark(seat: string, text: string): Plan {
  if (text === "") refuse("Say what: /say TEXT.", "usage");
  return {
    moves: [{ type: "remark", seat, text }],
    reading: "role-play, which changes nothing in the match",
  };
}

/** Why a seat that is not being asked cannot answer. */
function refuseOutOfTurn(state: MatchState, seat: string, reason: string): never {
  const roll = handRoll(state);
  if (roll && !roll.secret) refuse(`The match first needs ${rollWords(roll)}.`);
  return refuse(reason, isPausedFor(state.match, seat) ? "paused" : undefined);
}

/** Role-play can give away the answer that it came with, so it is as secret as that is. */
function withProse(
  { match }: MatchState,
  move: Move & { seat: string },
  reading: string,
  prose = "",
  isWording = false,
): Plan {
  const { waiting } = match;
  const isSecret = move.type === "prepare" || (waiting?.kind === "question" && waiting.secret);
  const remark: Move = {
    type: "remark",
    seat: move.seat,
    text: prose,
    ...(isSecret && { secret: true }),
    ...(isWording && { wording: true }),
  };
  return { moves: prose === "" ? [move] : [remark, move], reading, ...(isSecret && { isNoteworthy: true }) };
}

export function planAnswer(state: MatchState, seat: string, value: Data, prose?: string): Plan {
  const { waiting } = state.match;
  if (waiting?.kind !== "question") refuseOutOfTurn(state, seat, `${seat} is not being asked anything now.`);
  const move = { type: "answer", seat, question: waiting.id, value } as const;
  return withProse(state, move, value === null ? "pass" : "", prose?.trim());
}

export function planForm(
  state: MatchState,
  seat: string,
  draft: Draft,
  text?: string,
  reason?: string,
): Planned {
  const { match } = state;
  if (!askedSeats(match).includes(seat) || !openQuestion(match)!.isForm)
    refuseOutOfTurn(state, seat, "/form does nothing here.");
  const step = fillForm(match, seat, draft, text);
  return "field" in step
    ? refused("incomplete", reason ?? `This needs ${step.field.wanted}.`, { step })
    : planAnswer(state, seat, step.draft.fields);
}

/** An answer keeps the typed line only if its question takes text. Otherwise a line that says more than its reading is kept beside it. */
function proseOf(
  { header, match }: MatchState,
  seat: string,
  { text, prose }: Words,
  reading: string,
): string {
  if (prose !== undefined) return prose;
  if (header.task.kind !== "match" || !askedSeats(match).includes(seat)) return "";
  const hasText = openQuestion(match)!.fields.some(({ takes }) => takes.kind === "text");
  return !hasText && countWords(text) >= countWords(reading) + 4 ? text : "";
}

/** Gives nothing when the line is refused, or is only a remark. */
function planUnderstood(
  state: MatchState,
  seat: string,
  command: Words,
  understood: Understood,
): Planned | undefined {
  if ("doubt" in understood) {
    const { doubt, readings } = understood;
    const picked = readings[(command.pick ?? 0) - 1];
    if (picked?.input)
      return planUnderstood(state, seat, command, { input: picked.input, reading: picked.reading });
    if (picked) return planRemark(seat, command.prose || command.text);
    const choices = readings.map(({ input, reading, line }, position) => ({
      reading: reading || "nothing special",
      line: input || line.startsWith("/") ? line : `/say ${command.text}`,
      command: { ...command, seat, pick: position + 1 },
    }));
    return unsure(doubt, choices);
  }
  if (!("input" in understood)) return undefined;
  const { input, reading } = understood;
  return withProse(
    state,
    { ...input, seat },
    reading || "nothing special",
    proseOf(state, seat, command, reading),
    command.prose === undefined,
  );
}

/** A bare "quit" is more likely a command that lacks its slash than the name of a move. */
function bareCommand(word: string, { sees }: Actor, seat: string): Reading | undefined {
  const as = (line: string, does: string, command: Reading["command"]): Reading => ({
    reading: `${line}, to ${does}`,
    line,
    command,
  });
  if (word === "undo") return as("/undo", "take back the last answer", { type: "undo" });
  if (word === "help") return as("/help", "see what you can type", { type: "screen", name: "help" });
  if (word !== "quit" && word !== "exit") return undefined;
  // Only a match at a keyboard can be left and taken up again.
  return sees
    ? as("/quit", "leave for now", { type: "screen", name: "quit" })
    : as("/forfeit", "give up the match", { type: "forfeit", seat });
}

function doubtAboutCommand(
  state: MatchState,
  actor: Actor,
  seat: string,
  command: Words,
): Unsure | undefined {
  const { match } = state;
  const { text } = command;
  const meant = command.isLiteral ? undefined : bareCommand(text.toLowerCase(), actor, seat);
  if (!meant) return undefined;
  const question = askedSeats(match).includes(seat) ? match.question(seat) : undefined;
  if (
    question?.fields.some(({ options }) => options?.some(({ label }) => looseName(label) === looseName(text)))
  )
    return undefined;
  const understood = match.understand(seat, text);
  const other: Reading =
    "input" in understood
      ? {
          reading: `the answer "${text}"${understood.reading && ` (${understood.reading})`}`,
          line: `${text}!`,
          command: { ...command, seat, isLiteral: true },
        }
      : { reading: "only a remark", line: `/say ${text}`, command: { type: "say", seat, text } };
  return unsure(`Did you mean the command ${meant.line}?`, [meant, other]);
}

/** Whether a line from a seat that is not being asked is role-play, and not an answer that came too early or too late. */
function isRolePlay({ header, match }: MatchState, seat: string, text: string): boolean {
  if (header.task.kind !== "match" || !(isProse(text) || (countWords(text) >= 5 && !/\d/.test(text))))
    return false;
  const { waiting } = match;
  return waiting?.kind === "dice" ? waiting.who !== seat : !match.question(seat);
}

export function planWords(state: MatchState, actor: Actor, seat: string, typed: Words): Planned {
  const { match } = state;
  const { waiting } = match;
  const command = { ...typed, text: typed.text.trim() };
  const { text } = command;
  const isAsked = askedSeats(match).includes(seat);
  const isOffer = isAsked && waiting?.kind === "question" && waiting.offer;
  if (text === "/pass" && isAsked && !isOffer) refuse("This question cannot be passed.");
  const doubt = doubtAboutCommand(state, actor, seat, command);
  if (doubt) return doubt;
  const understood = match.understand(
    seat,
    isOffer && text === "" ? "/pass" : withMenuChoice(match, seat, text),
  );
  const planned = planUnderstood(state, seat, command, understood);
  if (planned) return planned;
  const { refusal = `${seat} is not being asked anything now.`, partial } =
    "refusal" in understood ? understood : {};
  const isRemark =
    "isRemark" in understood
      ? text !== "" && text !== "/pass" && !facesIn(text)
      : !isAsked && isRolePlay(state, seat, text);
  if (!isAsked && (!isRemark || isPausedFor(match, seat))) refuseOutOfTurn(state, seat, refusal);
  if (isRemark) return { ...planRemark(seat, command.prose || text), isNoteworthy: true };
  if (partial) return planForm(state, seat, { fields: partial, isTyped: true }, undefined, refusal);
  return refuse(
    match.prepare(seat, text) ? `${refusal} To say it beforehand, start it with /ready.` : refusal,
  );
}

export function planReady(
  state: MatchState,
  seat: string,
  { text, pick }: Command & { type: "ready" },
): Planned {
  const { header, match } = state;
  const questions = header.task.kind === "match" ? match.quietQuestions() : [];
  if (questions.length === 0) refuse("Nothing here is said beforehand.");
  const understood = match.prepare(seat, text);
  const planned =
    understood && planUnderstood(state, seat, { type: "words", text, pick, prose: "" }, understood);
  if (planned && "choices" in planned)
    return unsure(
      planned.reason,
      planned.choices.map((choice, position) => ({
        ...choice,
        command: { type: "ready", seat, text, pick: position + 1 },
      })),
    );
  if (planned) return planned;
  if (understood && "refusal" in understood) refuse(understood.refusal);
  const words = questions.flatMap(({ phrases }) => phrases.map(({ words: [first] }) => `"${first}"`));
  const advice = words.length > 0 ? ` Try ${listed(words, "or", 12)}.` : "";
  return refuse(`That line has none of the words that can be said beforehand.${advice}`);
}
