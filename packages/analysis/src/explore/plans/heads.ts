// What an answer is called in a report, and which answers count as the same choice.
import { listed, type List, present, type Question, spaced, type Type, type Value } from "@fight/lang";
import { membersOf } from "@fight/runtime";
import type { Parts, Recipe } from "./plan.ts";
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
  const parts = slotsOf(recipe, probed.question, type).flatMap(({ name, type: own }, slot) => {
    const [part, { kind }] = [recipe.parts[slot], present(own)];
    if (!part || kind === "text") return [];
    const words = recipeWords(probed, part, isHead, own);
    if (words === "") return type.kind !== "choice" && kind === "number" ? spaced(name) : [];
    if (kind === "boolean" && "value" in part) return `${part.value ? "" : "no "}${spaced(name)}`;
    const speaksAlone = kind === "choice" || (kind === "member" && "value" in part && part.value !== null);
    return speaksAlone ? words : `${spaced(name)}: ${words}`;
  });
  if (type.kind !== "choice") return parts.join(", ") || "the usual answer";
  const { label } = type.of.options[recipe.option!]!;
  return parts.length > 0 ? `${label} (${parts.join(", ")})` : label;
}
