// What an answer is called in a report, and which answers count as the same choice.
import { listed, type List, present, type Question, spaced, type Type, type Value } from "@fight/lang";
import { membersOf } from "@fight/runtime";
import { keyOf, type Parts, type Recipe } from "./plan.ts";
import type { ProbedQuestion } from "./probe.ts";

/** Whether a value can be written in a strategy without looking at the match. */
export function isWritable(value: Value, whole: Type): boolean {
  const type = present(whole);
  if (value === null || ["boolean", "member", "text"].includes(type.kind)) return true;
  if (type.kind === "list") return (value as List).every((item) => isWritable(item, type.item));
  if (type.kind === "record")
    return type.shape.fields.every((field, slot) => isWritable((value as List)[slot]!, field.type));
  return type.kind === "number" && typeof value === "number";
}

/** Of a value that `isWritable`. */
export function valueWords(value: Value, whole: Type): string {
  const type = present(whole);
  if (value === null) return "nothing";
  if (type.kind === "boolean") return value ? "yes" : "no";
  if (type.kind === "member") return membersOf(type.of)[value as number]!.label;
  if (type.kind === "list")
    return listed((value as List).map((item) => valueWords(item, type.item))) || "none";
  if (type.kind !== "record") return String(value);
  return type.shape.fields.map((field, slot) => valueWords((value as List)[slot]!, field.type)).join(" ");
}

/** A field that may be left empty adds something to an answer, so "the health potion" is clearer than "health". */
const memberWords = (words: string, field: string, type: Type): string =>
  type.kind === "optional" ? `the ${words} ${spaced(field)}` : words;

/** The names and types of a recipe's parts. */
export function slotsOf(
  recipe: Parts,
  question: Question,
  whole: Type,
): readonly { name: string; type: Type }[] {
  const type = present(whole);
  return type.kind === "choice" ? type.of.options[recipe.option!]!.parameters : question.fields;
}

/** With `isHead` it leaves out how much and at whom, so that "attack" is one choice whatever its target. */
export function recipeWords(
  probed: ProbedQuestion,
  recipe: Recipe,
  isHead = false,
  whole: Type = probed.question.answer,
): string {
  const type = present(whole);
  const isDetail = isHead && ["number", "character", "side", "text"].includes(type.kind);
  if ("value" in recipe && recipe.value === null && whole === probed.question.answer && probed.mayPass)
    return "pass";
  if (isDetail) return "";
  if ("value" in recipe) return valueWords(recipe.value, type);
  if ("term" in recipe) return probed.terms.get(recipe.term)!.words;
  const slots = slotsOf(recipe, probed.question, type);
  const parts = slots.flatMap(({ name, type: own }, slot) => {
    const [part, { kind }] = [recipe.parts[slot], present(own)];
    if (!part || kind === "text") return [];
    const words = recipeWords(probed, part, isHead, own);
    if (words === "")
      return type.kind !== "choice" && kind === "number" ? { words: spaced(name), isAlone: true } : [];
    if (kind === "boolean" && "value" in part)
      return { words: `${part.value ? "" : "no "}${spaced(name)}`, isAlone: true };
    // In "ability, fireball" the first word only says that the second follows.
    if (slots.some((other, place) => place !== slot && recipe.parts[place] && spaced(other.name) === words))
      return [];
    if (kind === "member" && "value" in part && part.value !== null)
      return { words: memberWords(words, name, own), isAlone: true };
    const isAlone = kind === "choice";
    return {
      words: isAlone ? words : "term" in part ? `${spaced(name)}: ${words}` : `${spaced(name)} ${words}`,
      isAlone,
    };
  });
  const inBrackets = (head: string, rest: typeof parts): string =>
    rest.length > 0 ? `${head} (${rest.map(({ words }) => words).join(", ")})` : head;
  if (type.kind === "choice") return inBrackets(type.of.options[recipe.option!]!.label, parts);
  const alone = parts.flatMap(({ words, isAlone }) => (isAlone ? words : []));
  return inBrackets(
    listed(alone) || "the usual answer",
    parts.filter(({ isAlone }) => !isAlone),
  );
}

/** The choices that an answer is made of, such as "keep hold" and "xp". `usual` gives a field's default, if it has one. */
export function choicesOf(
  { question }: ProbedQuestion,
  answer: Value,
  usual: (position: number) => Value | undefined,
): string[] {
  const named = (value: Value, whole: Type, name: string): string[] => {
    const type = present(whole);
    if (value === null) return [];
    if (type.kind === "boolean" && name !== "") return [`${value ? "" : "no "}${spaced(name)}`];
    if (type.kind === "number") return name === "" ? [] : [spaced(name)];
    if (type.kind === "list") return (value as List).flatMap((item) => named(item, type.item, name));
    if (type.kind === "member" && name !== "") return [memberWords(valueWords(value, type), name, whole)];
    if (type.kind !== "choice")
      return type.kind !== "text" && isWritable(value, type) ? [valueWords(value, type)] : [];
    const [option, ...args] = value as [number, ...Value[]];
    const { label, parameters } = type.of.options[option]!;
    return [
      [
        label,
        ...parameters.flatMap((each, slot) =>
          each.type.kind === "member" ? valueWords(args[slot]!, each.type) : [],
        ),
      ].join(" "),
    ];
  };
  if (answer === null) return ["pass"];
  if (!question.isForm) return named(answer, question.answer, "");
  const choices = question.fields.flatMap(({ name, type }, position) => {
    const value = (answer as List)[position]!;
    return keyOf(value) === keyOf(usual(position)) ? [] : named(value, type, name);
  });
  // In "ability, the fireball ability" the first only says that the second follows.
  return choices.filter(
    (words) => !choices.some((other) => other.startsWith("the ") && other.endsWith(` ${words}`)),
  );
}
