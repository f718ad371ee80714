// Best play as the lines of a plan. Situations are split by their terms until those that stay together are played alike.
import type { List, Value } from "@fight/lang";
import { keyOf, type Line, type Test } from "../plans/plan.ts";
import { isTestable, judgeOf, testsOf } from "../plans/tests.ts";
import { sum } from "../search/score.ts";
import { recipeFor } from "../search/survey.ts";
import type { Situation } from "./tree.ts";

export interface Weighted {
  readonly situation: Situation;
  readonly weight: number;
}

const SIDES = 1_000;
/** Mixes that differ by less than this count as the same. */
const ALIKE = 0.004;
const MOST_LINES = 150;

/** The chance of each answer, by its key, over all these situations. */
function meanMix(group: readonly Weighted[]): Map<string, number> {
  const [mean, total] = [new Map<string, number>(), sum(group.map(({ weight }) => weight))];
  for (const { situation, weight } of group)
    situation.answers.forEach((answer, way) =>
      mean.set(keyOf(answer), (mean.get(keyOf(answer)) ?? 0) + (weight / total) * situation.mix[way]!),
    );
  return mean;
}

/** How far each situation's mix is from their mean. */
function gaps(group: readonly Weighted[]): number[] {
  const mean = meanMix(group);
  return group.map(
    ({ situation: { answers, mix } }) =>
      1 - sum(answers.map((answer, way) => Math.min(mix[way]!, mean.get(keyOf(answer))!))),
  );
}

const spread = (group: readonly Weighted[]): number =>
  sum(gaps(group).map((gap, each) => gap * group[each]!.weight));

function splitsOf(group: readonly Weighted[]): { test: Test; yes: Weighted[]; no: Weighted[] }[] {
  const terms = [...group[0]!.situation.seat.probed.terms.values()];
  return terms.flatMap((term, position) => {
    const seen = group.map(({ situation }) => situation.values[position]);
    if (!isTestable(term) || seen.includes(undefined)) return [];
    return testsOf(term, seen as List).flatMap((test) => {
      const holds = (seen as List).map(judgeOf(test));
      const [yes, no] = [true, false].map((wanted) => group.filter((_, each) => holds[each] === wanted)) as [
        Weighted[],
        Weighted[],
      ];
      return yes.length > 0 && no.length > 0 ? { test, yes, no } : [];
    });
  });
}

function mixedLines(group: readonly Weighted[], tests: readonly Test[]): { lines: Line[]; isExact: boolean } {
  const { probed } = group[0]!.situation.seat;
  const { question, terms, mayPass } = probed;
  const mix = [...meanMix(group)].filter(([, chance]) => chance >= 0.5 / SIDES).sort((a, b) => a[1] - b[1]);
  let left = sum(mix.map(([, chance]) => chance));
  const lines = mix.flatMap(([key, chance], place): Line[] => {
    const { answers, values } = group.find(({ situation }) =>
      situation.answers.some((each) => keyOf(each) === key),
    )!.situation;
    const value: Value = answers.find((each) => keyOf(each) === key)!;
    const isPass = value === null && (mayPass || question.isForm);
    const given = isPass ? null : question.isForm ? (value as List) : [value];
    const answer =
      isPass && !mayPass
        ? undefined
        : recipeFor(probed, { given, values }, [...terms.values()], (all) => all[0]);
    const dice = place < mix.length - 1 ? [{ sides: SIDES, upTo: Math.round((SIDES * chance) / left) }] : [];
    left -= chance;
    return answer ? [{ question: question.name, tests: [...tests, ...dice], answer }] : [];
  });
  return { lines, isExact: lines.length === mix.length && Math.max(...gaps(group)) <= ALIKE };
}

/** `isExact` is false where best play depends on something that a strategy cannot look at, such as earlier answers. */
export function linesFor(weighted: readonly Weighted[]): { lines: Line[]; isExact: boolean } {
  const written = { lines: [] as Line[], isExact: true };
  const write = (group: readonly Weighted[], tests: readonly Test[]): void => {
    const splits =
      Math.max(...gaps(group)) > ALIKE && written.lines.length < MOST_LINES ? splitsOf(group) : [];
    const [best] = splits
      .map((split) => ({ ...split, left: Number((spread(split.yes) + spread(split.no)).toFixed(9)) }))
      .sort((a, b) => a.left - b.left);
    if (best) {
      write(best.yes, [...tests, best.test]);
      return write(best.no, tests);
    }
    const { lines, isExact } = mixedLines(group, tests);
    written.lines.push(...lines);
    written.isExact &&= isExact;
  };
  for (const seat of new Set(weighted.map(({ situation }) => situation.seat)))
    write(
      weighted.filter(({ situation }) => situation.seat === seat),
      [],
    );
  return written;
}
