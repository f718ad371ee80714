// An answer that is being put together on a screen, from typed words and from choices that were tapped.
import type { Data, Fields, FieldView, Match, QuestionView, Tried } from "@fight/runtime";
import { type Command, refused, type Result } from "./command.ts";
import { isProse } from "./prose.ts";

export interface Composing {
  readonly seat: string;
  readonly text: string;
  /** By field. What was tapped overrides what the text says. */
  readonly picked: Fields;
}

export interface ComposedField extends FieldView {
  /** It is missing while a field with no default has not been given. */
  readonly value?: Data;
  /** For each of `options`, why the answer would be refused with that one. */
  readonly refusals: readonly (string | null)[];
}

export interface Composed {
  readonly fields: readonly ComposedField[];
  /** It sends exactly what `fields` show. There is none while they are not a whole answer. */
  readonly command?: Command;
  /** How that command would be taken, or what is missing. */
  readonly result: Result;
  /** How the transcript would tell it, if it would be taken as an answer. */
  readonly wording?: Tried["wording"];
}

/** A longer menu is not judged choice by choice. */
const MOST_JUDGED = 200;

export const sameData = (a: Data | undefined, b: Data | undefined): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** The fields that a line gave, leaving out those that it left at their defaults. */
function fieldsSaid(match: Match, seat: string, question: QuestionView, text: string, read: Result): Fields {
  const [value = null] = read.values;
  if (value !== null && !question.isForm) return { [question.fields[0]!.name]: value };
  const textField = question.fields.find(({ takes }) => takes === "text");
  const part = read.verdict === "refused" ? read.step?.draft.fields : undefined;
  const understood = (value as Fields | null) ?? {
    ...(textField && { [textField.name]: text.trim() }),
    ...part,
  };
  // A default can follow from another field, so it must be free to change when that one is tapped.
  const { fields } = match.question(seat, understood)!;
  const isUsual = (name: string): boolean =>
    sameData(understood[name], fields.find((field) => field.name === name)?.usual?.value);
  return Object.fromEntries(Object.entries(understood).filter(([name]) => !isUsual(name)));
}

export function compose(
  match: Match,
  preview: (command: Command) => Result,
  { seat, text, picked }: Composing,
): Composed {
  const isCommand = text.trimStart().startsWith("/");
  const line: Command = { type: isCommand ? "line" : "words", seat, text };
  const question = match.question(seat);
  if (!question || isCommand) return { fields: [], command: line, result: preview(line) };

  const read = text.trim() === "" ? undefined : preview(line);
  const given = { ...(read && fieldsSaid(match, seat, question, text, read)), ...picked };
  const now = match.tried(seat, given, { inWords: true });
  const shown = Object.keys(given).length === 0 ? question : match.question(seat, given)!;
  const fields = shown.fields.map((field): ComposedField => {
    const { name, takes, usual, options = [] } = field;
    const value = Object.hasOwn(given, name)
      ? given[name]
      : (usual?.value ?? (takes === "several of" ? [] : undefined));
    const refusals = options.map((option) => {
      if (takes !== "one of" || options.length > MOST_JUDGED || sameData(option.value, value)) return null;
      const { refusal = null } = match.tried(seat, { ...given, [name]: option.value });
      // What is wrong with the answer already is no reason against this choice.
      return refusal === now.refusal ? null : refusal;
    });
    return { ...field, value, refusals };
  });
  const sending = (command: Command, result: Result): Composed => {
    const isAnswer = result.verdict === "taken" && sameData(result.values[0], now.value);
    return { fields, command, result, wording: isAnswer ? now.wording : undefined };
  };
  if (read && Object.keys(picked).length === 0) return sending(line, read);

  if (now.value === undefined) {
    const missing = fields.find(({ value }) => value === undefined);
    const result = now.refusal
      ? refused("bad-field", now.refusal)
      : refused("incomplete", `This needs ${missing?.wanted}.`);
    return { fields, result };
  }
  // Where no field holds the player's words, their role-play still goes into the record.
  const prose = isProse(text) && !fields.some(({ takes }) => takes === "text") ? text.trim() : undefined;
  const command: Command = { type: "answer", seat, value: now.value, prose };
  return sending(command, preview(command));
}
