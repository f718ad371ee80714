// A way to play, as plain data that can be changed a little, sent to a worker, and written out as a `strategy`.
import type { Value } from "@fight/lang";
import type { Fields } from "@fight/runtime";

/** How to make an answer, or a part of one. */
export type Recipe = { readonly value: Value } | { readonly term: string } | Parts;

/** A form's fields, where `null` takes the default. With `option`, the arguments of that choice. */
export interface Parts {
  readonly parts: readonly (Recipe | null)[];
  readonly option?: number;
}

export interface TermTest {
  /** A term is known by its text. */
  readonly term: string;
  readonly is: "equal" | "other" | "at least" | "at most" | "saying";
  readonly value: Value;
}

/** The second sort holds when a die of the bot's own, with this many sides, shows no more than `upTo`. */
export type Test = TermTest | { readonly sides: number; readonly upTo: number };

/** The first line whose tests hold, and whose answer is legal, answers the question. With none, chance does. */
export interface Line {
  readonly question: string;
  readonly tests: readonly Test[];
  readonly answer: Recipe;
}

export interface Plan {
  readonly lines: readonly Line[];
  /** The `sheet` fields of each of the side's fighters. Without these, they keep their own. */
  readonly sheets?: readonly Fields[];
}

/** What plays one side: a plan, or one of the game's own strategies. */
export type Contender = Plan | { readonly strategy: string; readonly sheets?: readonly Fields[] };

export const keyOf = (data: unknown): string => JSON.stringify(data);

export function distinct<Item>(items: readonly Item[], key: (item: Item) => string = keyOf): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(key(item)) && seen.add(key(item)));
}
