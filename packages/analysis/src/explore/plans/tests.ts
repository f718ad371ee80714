// The tests that a line can make of a term.
import { exact, type Exact, hasWords, type List, present, type Value, wordsIn } from "@fight/lang";
import { distinct, type TermTest } from "./plan.ts";
import type { CheckedTerm } from "./probe.ts";

/** Of a number with many values, only this many are tried as the limit. */
const MOST_LIMITS = 12;
const MOST_VALUES = 40;

const numberOf = (value: Value): number =>
  typeof value === "number" ? value : exact.approximate(value as Exact);

export function isTestable({ type }: CheckedTerm): boolean {
  return present(type).kind === "member" || ["number", "boolean", "text"].includes(type.kind);
}

/** Whether a term's value passes the test. */
export function judgeOf({ is, value }: TermTest): (found: Value) => boolean {
  if (is === "equal") return (found) => found === value;
  if (is === "other") return (found) => found !== value;
  if (is === "at least") return (found) => numberOf(found) >= (value as number);
  if (is === "at most") return (found) => numberOf(found) <= (value as number);
  const known = new Map<Value, boolean>();
  return (found) =>
    known.get(found) ?? known.set(found, hasWords(found as string, value as string)).get(found)!;
}

/** Tests that tell some of these values from the others, with the plainest first. */
export function testsOf({ text: term, type, isClue }: CheckedTerm, values: List): TermTest[] {
  const { kind } = present(type);
  const seen = [...new Set(kind === "number" ? values.map(numberOf) : values)];
  const all = (is: TermTest["is"], list: List): TermTest[] => list.map((value) => ({ term, is, value }));
  if (seen.length < 2) return [];
  if (kind === "text") {
    const lines = (seen as string[]).slice(0, MOST_VALUES).map(wordsIn);
    const pairs = lines.flatMap((words) =>
      words.slice(1).map((word, position) => `${words[position]!} ${word}`),
    );
    return all(
      "saying",
      [...new Set([...lines.flat(), ...pairs, ...lines.map((words) => words.join(" "))])].filter(Boolean),
    );
  }
  if (kind !== "number") {
    const some = seen.slice(0, MOST_VALUES);
    return [...all("equal", some), ...all("other", seen.length > 2 ? some : [])];
  }
  const sorted = (seen as number[]).sort((a, b) => a - b);
  const limits = sorted.filter((_, position) => position % Math.ceil(sorted.length / MOST_LIMITS) === 0);
  return distinct([
    ...all("at least", limits.slice(1).map(Math.floor)),
    ...all("at most", limits.filter((each) => each < sorted.at(-1)!).map(Math.ceil)),
    ...all("equal", isClue ? sorted.filter(Number.isInteger).slice(0, MOST_VALUES) : []),
  ]);
}
