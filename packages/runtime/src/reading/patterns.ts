// All that can be looked for in a line: the author's phrases, and the names of fields and of their values.
import {
  constantOf,
  fits,
  type List,
  type PhrasePart,
  type PhraseValue,
  type Question,
  type QuestionField,
  spaced,
  type Type,
  types,
  type Value,
} from "@fight/lang";
import { RuleFault } from "../machine/faults.ts";
import { Machine } from "../machine/machine.ts";
import { AskedQuestion, itemTypeOf } from "../questions/asked-question.ts";
import { nameableValues } from "../questions/literal-phrases.ts";
import { type Given, likelyOptions } from "../questions/likely-fields.ts";
import { membersOf, show } from "../world/show.ts";
import { Gap, type Token, tokensOf } from "./tokens.ts";
import { Vocabulary } from "./vocabulary.ts";

export interface Name {
  readonly words: readonly Token[];
  readonly value: Value;
  /** It is one word of a longer name. */
  readonly isPart?: boolean;
}

/** Something that a line can give a value to: a field, or in a field of choices the option or an argument. */
export interface Blank extends Omit<PhraseValue, "value"> {
  readonly type: Type;
  /** Without these, it takes a number. */
  readonly names?: readonly Name[];
}

export type Part =
  | { readonly words: readonly Token[] }
  | { readonly blanks: readonly Blank[] }
  /** The names of some characters, which set nothing. */
  | { readonly people: readonly Name[] }
  | { readonly isAnything: true };

export interface Pattern {
  readonly parts: readonly Part[];
  readonly sets: readonly PhraseValue[];
  readonly passes?: boolean;
  /** A value on its own, which may fit several fields. */
  readonly isBare?: boolean;
  /** One of the game's words for yes or for no. */
  readonly isReply?: boolean;
}

/** The question as it is put, or as it will be. Beforehand its parameters are not known, so nothing can be worked out. */
export interface Situation {
  readonly asked: AskedQuestion;
  readonly offer: boolean;
  /** The question is not open, so an answer that is illegal now may be legal when its chance comes. */
  readonly isEarly: boolean;
  readonly canEvaluate: boolean;
}

/** Gives nothing for what cannot be worked out now. */
export function attempt<Result>({ canEvaluate }: Situation, look: () => Result): Result | undefined {
  try {
    return canEvaluate ? look() : undefined;
  } catch (error) {
    if (error instanceof RuleFault) return undefined;
    throw error;
  }
}

export function optionsNow(situation: Situation, field: QuestionField, given: Given = []): List {
  if (!("options" in field.takes)) return [];
  return (
    attempt(situation, () => likelyOptions(situation.asked, field, given)) ??
    (constantOf(field.takes.options)?.value as List | undefined) ??
    []
  );
}

/** Each word that tells a longer name from all the others can stand for it. */
function withParts(names: readonly Name[], vocabulary: Vocabulary): Name[] {
  const owners = new Map<string, Set<Value>>();
  for (const { words, value } of names)
    for (const { text } of words) owners.set(text, (owners.get(text) ?? new Set()).add(value));
  const tells = ({ text, kind }: Token): boolean =>
    kind === "word" && text.length >= 3 && owners.get(text)!.size === 1 && !vocabulary.knows(text);
  const parts = names.flatMap(({ words, value }) =>
    (words.length > 1 ? words.filter(tells) : []).map((word) => ({
      words: [{ ...word, gap: Gap.space }],
      value,
      isPart: true,
    })),
  );
  return [...names, ...parts];
}

export function namesOfType(machine: Machine, type: Type, options: List = []): Name[] {
  const vocabulary = Vocabulary.of(machine.game.program);
  const names = nameableValues(machine, type, options).flatMap((value) => {
    const spellings = [
      show(machine, value, type),
      ...(type.kind === "member" ? [spaced(membersOf(type.of)[value as number]!.name)] : []),
    ];
    return [...new Set(spellings)].map((text) => ({ words: vocabulary.tokensOfName(text), value }));
  });
  return withParts(
    names.filter(({ words }) => words.length > 0),
    vocabulary,
  );
}

export function isSameType(a: Type, b: Type): boolean {
  return fits(a, b) && fits(b, a);
}

function blanksOf(situation: Situation, field: QuestionField, position: number): Blank[] {
  const { machine } = situation.asked;
  const type = itemTypeOf(field);
  if (field.takes.kind === "text") return [];
  if (type.kind === "number") return [{ field: position, type }];
  const options = optionsNow(situation, field);
  if (type.kind !== "choice") return [{ field: position, type, names: namesOfType(machine, type, options) }];

  const optionNames = type.of.options.flatMap(({ name, label, index }) =>
    [label, spaced(name)].map((text) => ({ words: tokensOf(text), value: index })),
  );
  const blanks: Blank[] = [
    {
      field: position,
      type,
      names: withParts(
        optionNames.filter(({ words }) => words.length > 0),
        Vocabulary.of(machine.game.program),
      ),
    },
  ];
  for (const { type: argument } of type.of.options.flatMap(({ parameters }) => parameters)) {
    if (
      argument.kind === "boolean" ||
      blanks.some((blank) => blank.argument && isSameType(blank.argument, argument))
    )
      continue;
    const values = (options as List[]).flatMap(([index, ...args]) =>
      args.filter((_, slot) =>
        isSameType(type.of.options[index as number]!.parameters[slot]!.type, argument),
      ),
    );
    blanks.push({
      field: position,
      argument,
      type: argument,
      names: argument.kind === "number" ? undefined : namesOfType(machine, argument, values),
    });
  }
  return blanks;
}

const wordsPart = (text: string): Part => ({ words: tokensOf(text) });

/** "foul" and "no foul". */
function flags(name: string, set: Omit<PhraseValue, "value">): Pattern[] {
  return [true, false].map((value) => ({
    parts: [wordsPart(`${value ? "" : "no "}${spaced(name)}`)],
    sets: [{ ...set, value }],
  }));
}

/** The patterns that a field has with no phrase of the author's. */
function impliedBy(
  question: Question,
  position: number,
  blanks: readonly Blank[],
  { words }: Vocabulary,
): Pattern[] {
  const field = question.fields[position]!;
  const type = itemTypeOf(field);
  const bare = blanks.map((blank): Pattern => ({ parts: [{ blanks: [blank] }], sets: [], isBare: true }));
  if (type.kind === "choice") {
    const parameters = type.of.options
      .flatMap((option) => option.parameters)
      .filter((parameter) => parameter.type.kind === "boolean");
    return [
      ...bare,
      ...parameters.flatMap(({ name, type: argument }) => flags(name, { field: position, argument })),
    ];
  }
  if (!question.isForm) {
    const replies = (list: readonly string[], value: boolean): Pattern[] =>
      list.map((text) => ({ parts: [wordsPart(text)], sets: [{ field: position, value }], isReply: true }));
    return type.kind === "boolean" ? [...replies(words.yes, true), ...replies(words.no, false)] : bare;
  }
  const hasPhrase = question.phrases.some(
    ({ parts, sets }) => parts.includes(position) || sets.some((set) => set.field === position),
  );
  if (hasPhrase || blanks.length === 0) return [];
  const name = wordsPart(spaced(field.name));
  const named: Pattern = { parts: [name, { blanks }], sets: [] };
  if (type.kind === "boolean")
    return [named, ...flags(field.name, { field: position }), ...(field.usual ? [] : bare)];
  return [named, ...(type.kind === "number" ? [{ parts: [{ blanks }, name], sets: [] }] : []), ...bare];
}

/** The author's phrases, with later ones first so that house rules win, and then the implied ones. */
export function patternsOf(situation: Situation): Pattern[] {
  const { asked, offer } = situation;
  const { machine, question } = asked;
  const blanks = question.fields.map((field, position) => blanksOf(situation, field, position));
  const everyone = namesOfType(machine, types.character);
  const vocabulary = Vocabulary.of(machine.game.program);
  const partOf = (part: PhrasePart): Part => {
    if (typeof part === "string") return { words: vocabulary.tokensOfName(part) };
    if (typeof part === "number") return { blanks: blanks[part]! };
    if (!part.names) return { isAnything: true };
    const people = [attempt(situation, () => asked.evaluate(part.names!))].flat();
    return { people: everyone.filter(({ value }) => people.includes(value)) };
  };
  const written = question.phrases
    .filter(({ condition }) => !condition || (attempt(situation, () => asked.evaluate(condition)) ?? true))
    .toReversed()
    .map(({ parts, sets, passes }) => ({
      parts: parts.map(partOf).filter((part) => !("words" in part) || part.words.length > 0),
      sets,
      passes: offer && passes,
    }));
  return [
    ...written,
    ...blanks.flatMap((own, position) => impliedBy(question, position, own, vocabulary)),
  ].filter(({ parts }) => parts.length > 0 && !("words" in parts[0]! && parts[0].words.length === 0));
}
