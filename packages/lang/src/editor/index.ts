// What an editor asks, as functions of checked rules, a file and an offset.
export { mistakesInRules } from "./first-check.ts";
export { chancesIn, type DiceOdds } from "./chances.ts";
export { type Colour, coloursOf } from "./colours.ts";
export { completionAt } from "./completion.ts";
export { hoverAt } from "./hover.ts";
export { definitionsAt, referencesAt } from "./navigation.ts";
export { examplesIn, foldsOf, type OutlineItem, outlineOf } from "./outline.ts";
export { rename, renameTarget } from "./rename.ts";
export { signatureAt } from "./signature.ts";
export type { Suggestion } from "./suggestion.ts";
