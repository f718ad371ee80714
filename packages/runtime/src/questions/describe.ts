// A question and its answers, in words and as data for whoever shows them.
import {
  capitalised,
  type Choices,
  equal,
  type Kind,
  type List,
  listed,
  type PhrasePart,
  type PhraseValue,
  present,
  type Question,
  type QuestionField,
  rangeWords,
  spaced,
  type Type,
  type Value,
} from "@fight/lang";
import { RuleFault } from "../machine/faults.ts";
import type { Machine } from "../machine/machine.ts";
import { DataReader } from "../world/data-reader.ts";
import { type Data, type Fields, toData } from "../world/data.ts";
import { reportProblem } from "../world/narration.ts";
import { membersOf, show, withSettings } from "../world/show.ts";
import { AskedQuestion, itemTypeOf, valuesOf } from "./asked-question.ts";
import { type Given, likelyOptions, menuOf, withLikelyFields } from "./likely-fields.ts";
import { isAlwaysRefused } from "./refused-phrases.ts";

export interface FieldView {
  /** "it" for a question that is not a form. */
  readonly name: string;
  readonly doc?: string;
  readonly takes: QuestionField["takes"]["kind"];
  /** Some phrase sets it, though perhaps none that can be used now. */
  readonly hasPhrases?: boolean;
  /** In the order of the menu, whose numbers count from 1. */
  readonly options?: readonly {
    readonly label: string;
    readonly value: Data;
    readonly doc?: string;
    /** For a choice, its label and then each argument's, to be picked one after another. */
    readonly path?: readonly string[];
  }[];
  /** For a field of `choices`, those that are on offer now, with the names of their arguments. */
  readonly choices?: readonly {
    readonly label: string;
    readonly arguments: readonly string[];
    readonly doc?: string;
  }[];
  /** In a question that is no form, the choices that the rules forbid just now. */
  readonly ruledOut?: readonly { readonly label: string; readonly reason: string }[];
  readonly min?: number;
  readonly max?: number;
  /** What it takes, in words. */
  readonly wanted: string;
  readonly usual?: { readonly label: string; readonly value: Data };
  /** It has no default. */
  readonly required: boolean;
}

export interface QuestionView {
  readonly name: string;
  readonly label?: string;
  readonly prompt: string;
  /** Only its own seat should see the prompt. */
  readonly hasSecretPrompt: boolean;
  readonly doc?: string;
  readonly isForm: boolean;
  /** Its choices may depend on a secret, so a menu of them is for its own seat alone. */
  readonly hasSecretAnswers: boolean;
  readonly fields: readonly FieldView[];
  /** The words that a line may hold, with a field's name in angle brackets where its value goes. */
  readonly phrases: readonly {
    readonly words: readonly string[];
    readonly means: string;
    readonly doc?: string;
    /** It counts only while its `if` holds. */
    readonly isConditional?: boolean;
  }[];
}

export function promptOf(asked: AskedQuestion): string {
  const { machine, question } = asked;
  const { prompt } = question;
  const plain = `${capitalised(question.label ?? spaced(question.name))}?`;
  try {
    return prompt ? machine.aside(() => asked.evaluate(prompt) as string) : plain;
  } catch (error) {
    if (!(error instanceof RuleFault)) throw error;
    reportProblem(machine, error, asked.seat);
    return plain;
  }
}

function fieldWords(machine: Machine, { fields, isForm }: Question, position: number, value: Value): string {
  const field = fields[position]!;
  const type = present(field.type);
  const shown = show(machine, value, field.type);
  // A member says enough alone, unless another field could hold it too.
  const isOwnKind = (other: Type): boolean =>
    other.kind === "member" && type.kind === "member" && other.of === type.of;
  if (!isForm || (value !== null && fields.filter((each) => isOwnKind(present(each.type))).length === 1))
    return shown;
  return value === true
    ? spaced(field.name)
    : value === false
      ? `no ${spaced(field.name)}`
      : `${spaced(field.name)} ${shown}`;
}

/** The answer's free text, and the rest of it in words, leaving out fields that are at their default. */
export function describeAnswer(
  asked: AskedQuestion,
  answer: Value,
): { text: string; reading: string; usual?: string } {
  const values = valuesOf(asked.question, answer);
  const textAt = asked.fields.findIndex((field) => field.takes.kind === "text");
  const { machine, question } = asked;
  return machine.aside(() => {
    const parts = asked.fields.flatMap((field, position) => {
      // A default that follows from the fields above is worth showing when they have moved it.
      const isUsual = (above: Given): boolean =>
        !!field.usual &&
        !!withLikelyFields(asked, field, above, () =>
          equal(asked.evaluate(field.usual!)!, values[position]!, machine),
        );
      return position === textAt || field.definition.isHidden || (isUsual([]) && isUsual(values))
        ? []
        : [fieldWords(machine, question, position, values[position]!)];
    });
    // With no words of its own and nothing unusual, a form is known by its first choice, such as "dodge".
    const [first] = asked.fields as [QuestionField];
    const isUsual =
      parts.length === 0 && textAt < 0 && first.type.kind === "member" && !first.definition.isHidden;
    return {
      text: (values[textAt] as string | null | undefined) ?? "",
      reading: parts.join(", "),
      ...(isUsual && { usual: fieldWords(machine, question, 0, values[0]!) }),
    };
  });
}

export function wantedIn(asked: AskedQuestion, field: QuestionField, given: Given): string {
  if (field.takes.kind === "text") return "any text";
  if (field.takes.kind === "number") {
    const ends = field.takes.min && withLikelyFields(asked, field, given, () => asked.endsOf(field));
    return ends ? rangeWords(ends) : "a number";
  }
  const labels = likelyOptions(asked, field, given).map((value) =>
    show(asked.machine, value, itemTypeOf(field)),
  );
  return field.takes.kind === "several of"
    ? `any of ${listed(labels, "and", 12)}`
    : listed([...new Set(labels)], "or", 12);
}

/** Its `##` text, or else its row. */
function memberDoc(machine: Machine, kind: Kind, index: number): string | undefined {
  const cells = [...kind.columns].flatMap(([name, { cells, type, definition }]) => {
    const cell = cells![index]!;
    return name !== "label" && !definition.isHidden && cell.kind === "constant"
      ? [`${spaced(name)} ${show(machine, cell.value, type)}`]
      : [];
  });
  return withSettings(machine, membersOf(kind)[index]!.definition.doc) ?? (cells.join(", ") || undefined);
}

function ruledOut(asked: AskedQuestion, field: QuestionField): FieldView["ruledOut"] {
  const options = asked.question.requirements.length > 0 ? asked.optionsOf(field) : [];
  // Nobody would read more reasons than this.
  if (options.length > 60) return undefined;
  return [...new Set(options)].flatMap((value) => {
    const reason = asked.refusalOf(value);
    return reason === undefined ? [] : { label: show(asked.machine, value, itemTypeOf(field)), reason };
  });
}

/** A choice is described by the first member among its arguments, or else by its own `##` text. */
function docOf(machine: Machine, value: Value, type: Type): string | undefined {
  if (type.kind === "member") return memberDoc(machine, type.of, value as number);
  if (type.kind !== "choice") return undefined;
  const [index, ...args] = value as List;
  const { parameters, definition } = type.of.options[index as number]!;
  const slot = parameters.findIndex((parameter) => parameter.type.kind === "member");
  return (
    (slot < 0 ? undefined : docOf(machine, args[slot]!, parameters[slot]!.type)) ??
    withSettings(machine, definition.doc)
  );
}

function pathOf(machine: Machine, [index, ...args]: List, { options }: Choices): string[] {
  const { label, parameters } = options[index as number]!;
  return [label, ...parameters.map(({ type }, slot) => show(machine, args[slot]!, type))];
}

function fieldView(asked: AskedQuestion, field: QuestionField, given: Given): FieldView {
  const { machine } = asked;
  const { takes } = field;
  const usual = field.usual && withLikelyFields(asked, field, given, () => asked.evaluate(field.usual!));
  const type = itemTypeOf(field);
  const options = !("options" in takes)
    ? undefined
    : asked.question.isForm
      ? likelyOptions(asked, field, given)
      : menuOf(asked);
  const ends =
    field.takes.kind === "number"
      ? withLikelyFields(asked, field, given, () => asked.endsOf(field))
      : undefined;
  return {
    name: field.name,
    doc: asked.question.isForm ? withSettings(machine, field.definition.doc) : undefined,
    takes: takes.kind,
    options: options?.map((value) => ({
      label: show(machine, value, type),
      value: toData(machine, value, type),
      doc: value === null ? undefined : docOf(machine, value, type),
      ...(type.kind === "choice" && value !== null && { path: pathOf(machine, value as List, type.of) }),
    })),
    ruledOut: asked.question.isForm || takes.kind !== "one of" ? undefined : ruledOut(asked, field),
    ...(type.kind === "choice" && {
      choices: type.of.options
        .filter(({ index }) => options!.some((value) => (value as List | null)?.[0] === index))
        .map(({ label, parameters, definition }) => ({
          label,
          arguments: parameters.map(({ name }) => spaced(name)),
          doc: withSettings(machine, definition.doc),
        })),
    }),
    min: Number.isFinite(ends?.min) ? ends!.min : undefined,
    max: Number.isFinite(ends?.max) ? ends!.max : undefined,
    wanted: wantedIn(asked, field, given),
    usual:
      usual === undefined
        ? undefined
        : { label: show(machine, usual, field.type), value: toData(machine, usual, field.type) },
    required: !field.usual,
  };
}

function holeName({ name }: QuestionField): string {
  return name === "it" ? "choice" : spaced(name);
}

function meaningOf(machine: Machine, question: Question, { field, value, argument }: PhraseValue): string {
  const type = present(question.fields[field]!.type);
  if (argument) return show(machine, value, argument);
  return type.kind === "choice" && value !== null
    ? type.of.options[value as number]!.label
    : fieldWords(machine, question, field, value);
}

function wordingOf({ fields }: Question, parts: readonly PhrasePart[]): string {
  let words = "";
  for (const part of parts)
    if (typeof part === "string") words += part;
    else if (typeof part === "number") words += `<${holeName(fields[part]!)}>`;
    else words += part.names ? "<name>" : "…";
  return words;
}

/** What can be said of a question without knowing who is asked. */
export function phrasesOf(
  machine: Machine,
  question: Question,
  phrases: Question["phrases"] = question.phrases,
): QuestionView["phrases"] {
  // The phrases of one row share their `sets`.
  const rows = new Map<unknown, { words: string[]; means: string; doc?: string; isConditional?: boolean }>();
  for (const phrase of phrases) {
    if (isAlwaysRefused(machine, question, phrase)) continue;
    const { parts, sets, passes, doc, condition } = phrase;
    if (!rows.has(sets))
      rows.set(sets, {
        words: [],
        means: [
          ...(passes ? ["pass"] : []),
          ...sets.map((set) => meaningOf(machine, question, set)),
          ...parts.flatMap((part) => (typeof part === "number" ? [holeName(question.fields[part]!)] : [])),
        ].join(", "),
        doc: withSettings(machine, doc),
        ...(condition && { isConditional: true }),
      });
    rows.get(sets)!.words.push(wordingOf(question, parts));
  }
  return [...rows.values()];
}

export function questionView(
  asked: AskedQuestion,
  known: Fields,
  phrases?: Question["phrases"],
): QuestionView {
  const hasPhrases = (field: QuestionField): boolean =>
    asked.question.phrases.some(({ sets }) => sets.some((set) => asked.fields[set.field] === field));
  const { machine, question } = asked;
  const reader = new DataReader(machine);
  const given = asked.fields.map((field) =>
    Object.hasOwn(known, field.name) ? reader.read(known[field.name]!, field.type, field.name) : undefined,
  );
  const { name, label, definition, isForm, hasSecretAnswers, hasSecretPrompt } = question;
  return {
    name,
    label,
    hasSecretPrompt,
    prompt: promptOf(asked),
    doc: withSettings(machine, definition.doc),
    isForm,
    hasSecretAnswers,
    fields: asked.fields
      .filter((field) => !field.definition.isHidden || !field.usual)
      .map((field) => ({
        ...fieldView(asked, field, given),
        ...(hasPhrases(field) && { hasPhrases: true }),
      })),
    phrases: phrasesOf(machine, question, phrases),
  };
}
