// Judges an answer that is still being put together, without entering it.
import type { Value } from "@fight/lang";
import { DataReader } from "../world/data-reader.ts";
import { type Data, type Fields, toData } from "../world/data.ts";
import type { AskedQuestion } from "./asked-question.ts";
import { describeAnswer } from "./describe.ts";

export interface Tried {
  /** The whole answer, unless a field with no default is missing or one that was given cannot be read. */
  readonly value?: Data;
  readonly refusal?: string;
  /** How the transcript would tell it, if it is legal and that was asked for. */
  readonly wording?: ReturnType<typeof describeAnswer>;
}

/** Each field that is not given takes its default, and a list with no default is empty. */
export function tryAnswer(asked: AskedQuestion, given: Fields, inWords: boolean): Tried {
  const { machine, question } = asked;
  const reader = new DataReader(machine);
  for (const [position, field] of asked.fields.entries()) {
    const none: Value | undefined = field.takes.kind === "several of" ? [] : undefined;
    const value = Object.hasOwn(given, field.name)
      ? reader.read(given[field.name]!, field.type, field.name)
      : field.usual
        ? asked.evaluate(field.usual)
        : none;
    if (value === undefined) return { refusal: reader.faults[0]?.message };
    asked.fill(position, value);
  }
  const { answer } = asked;
  const refusal = asked.refusalOf(answer);
  const wording = inWords && refusal === undefined ? describeAnswer(asked, answer) : undefined;
  return { value: toData(machine, answer, question.answer), refusal, wording };
}
