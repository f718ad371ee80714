// What a question's fields can take, when those above them may not be filled in yet.
import { equal, type List, type QuestionField, type Value } from "@fight/lang";
import { RuleFault } from "../machine/faults.ts";
import { answerFrom, AskedQuestion } from "./asked-question.ts";

/** Values for some of a form's fields, by position. */
export type Given = readonly (Value | undefined)[];

/** The options of a sole field in the order of its menu, each once. */
export function menuOf(asked: AskedQuestion): List {
  const [field] = asked.fields as [QuestionField];
  if (field.takes.kind === "several of") return asked.optionsOf(field);
  const legal = asked.legalAnswers(Infinity) ?? [];
  return legal.length > 1000
    ? legal
    : legal.filter(
        (value, position) => legal.findIndex((other) => equal(other, value, asked.machine)) === position,
      );
}

/** A field's options before the fields that they may depend on are known. */
export function likelyOptions(asked: AskedQuestion, wanted: QuestionField, given: Given = []): List {
  return withLikelyFields(asked, wanted, given, () => asked.optionsOf(wanted)) ?? [];
}

/** Looks at a field with each one before it as given, or else at its default or its first value, if it has one. */
export function withLikelyFields<Result>(
  asked: AskedQuestion,
  wanted: QuestionField,
  given: Given,
  look: () => Result,
): Result | undefined {
  try {
    for (const [position, field] of asked.fields.slice(0, asked.fields.indexOf(wanted)).entries()) {
      const value =
        given[position] !== undefined
          ? given[position]
          : field.usual
            ? asked.evaluate(field.usual)
            : firstValueOf(asked, field);
      if (value === undefined) return undefined;
      asked.fill(position, value);
    }
    return look();
  } catch (error) {
    if (error instanceof RuleFault) return undefined;
    throw error;
  }
}

function firstValueOf(asked: AskedQuestion, field: QuestionField): Value | undefined {
  const { takes } = field;
  if (takes.kind === "number") return takes.min ? asked.evaluate(takes.min) : 0;
  return takes.kind === "text" ? "" : takes.kind === "one of" ? asked.optionsOf(field)[0] : [];
}

/** The answer, with the default of each field that is not given. */
export function withDefaults(asked: AskedQuestion, given: Given): Value {
  const values = asked.fields.map((field, position) =>
    asked.fill(position, given[position] === undefined ? asked.evaluate(field.usual!) : given[position]),
  );
  return answerFrom(asked.question, values);
}
