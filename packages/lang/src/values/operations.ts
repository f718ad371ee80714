// What the language can do to values. The checker uses these to work out constants, and the interpreter
// for everything else, so the two cannot disagree. The checker has proved the operands' types.
import * as build from "../dice/build.ts";
import {
  applyOperator,
  type Comparison,
  type Dice,
  type DiceOperator,
  type DiceTree,
  type ModifierName,
} from "../dice/dice.ts";
import { limits, withCommas } from "../limits.ts";
import * as exact from "./exact.ts";
import type { Exact } from "./exact.ts";
import { type Budget, Fault } from "./fault.ts";
import { timerOperations } from "./timers.ts";
import { equal, type List, Mapping, order, positionIn, type Value } from "./value.ts";
import { hasWords } from "./words.ts";

/** Gives `undefined` when what was asked for is not there, which `otherwise` can make up for. */
export type Operation = (budget: Budget, a: Value, b: Value, c: Value) => Value | undefined;

/** Copying is much quicker than running an instruction, so this many items cost one step. */
const ITEMS_PER_STEP = 8;

function makeRoom(budget: Budget, length: number): void {
  if (length > limits.listItems)
    throw new Fault(`A list can hold at most ${withCommas(limits.listItems)} items.`, true);
  if (length >= ITEMS_PER_STEP) budget.spend(Math.floor(length / ITEMS_PER_STEP));
}

export function checkedText(budget: Budget, length: number): void {
  if (length > limits.textLength)
    throw new Fault(`A text can hold at most ${withCommas(limits.textLength)} characters.`, true);
  budget.spend(Math.floor(length / ITEMS_PER_STEP));
}

function whole(value: Exact, purpose: string): number {
  if (typeof value === "number") return value;
  throw new Fault(`${purpose} needs a whole number, but this is ${exact.show(value)}.`);
}

/** The items whose key is the highest (`sign` 1) or the lowest (-1). */
function extremes(budget: Budget, items: List, keys: List, sign: number): List {
  budget.spend(items.length);
  let best = 0;
  let found: Value[] = [];
  for (let position = 0; position < items.length; position++) {
    const lead = position === 0 ? 1 : sign * order(keys[position]!, keys[best]!, budget);
    if (lead > 0) {
      best = position;
      found = [items[position]!];
    } else if (lead === 0) found.push(items[position]!);
  }
  return found;
}

function sieved(budget: Budget, items: List, list: List, keeps: boolean): List {
  budget.spend(items.length);
  const kept: Value[] = [];
  for (let position = 0; position < items.length; position++) {
    if (positionIn(list, items[position]!, budget) >= 0 === keeps) kept.push(items[position]!);
  }
  return kept;
}

function withKey(budget: Budget, map: Mapping, key: Value, value: Value): Mapping {
  const position = map.find(key, budget);
  makeRoom(budget, map.keys.length + (position < 0 ? 1 : 0));
  if (position >= 0) return new Mapping(map.keys, map.values.with(position, value));
  return new Mapping([...map.keys, key], [...map.values, value]);
}

function amount(value: Exact, purpose: string): number {
  const count = whole(value, purpose);
  if (count < 0) throw new Fault(`${purpose} needs a number that is 0 or more, but this is ${count}.`);
  return count;
}

const table = {
  ...timerOperations,
  rounded: (_: Budget, a: Exact) => exact.rounded(a),
  remainder: (_: Budget, a: Exact, b: Exact) => exact.remainder(a, b),
  power: (_: Budget, a: Exact, b: Exact) => exact.power(a, whole(b, "The second value of `power`")),
  duration: (_: Budget, count: Exact) => whole(count, "A time"),
  add: (_: Budget, a: Exact, b: Exact) => exact.add(a, b),
  subtract: (_: Budget, a: Exact, b: Exact) => exact.subtract(a, b),
  multiply: (_: Budget, a: Exact, b: Exact) => exact.multiply(a, b),
  divide: (_: Budget, a: Exact, b: Exact) => exact.divide(a, b),
  negate: (_: Budget, a: Exact) => exact.negate(a),
  floor: (_: Budget, a: Exact) => exact.floor(a),
  ceiling: (_: Budget, a: Exact) => exact.ceiling(a),
  abs: (_: Budget, a: Exact) => applyOperator("abs", [a]),
  odd: (_: Budget, a: Exact) => whole(a, "`odd`") % 2 !== 0,
  even: (_: Budget, a: Exact) => whole(a, "`even`") % 2 === 0,
  lesser: (budget: Budget, a: Value, b: Value) => (order(b, a, budget) < 0 ? b : a),
  greater: (budget: Budget, a: Value, b: Value) => (order(b, a, budget) > 0 ? b : a),
  clamp: (budget: Budget, value: Value, low: Value, high: Value) => {
    if (order(low, high, budget) > 0) throw new Fault("`clamp` was given a lowest value above its highest.");
    return order(value, low, budget) < 0 ? low : order(value, high, budget) > 0 ? high : value;
  },
  between: (_: Budget, value: Exact | null, low: Exact, high: Exact) =>
    value !== null && exact.compare(value, low) >= 0 && exact.compare(value, high) <= 0,
  equal: (budget: Budget, a: Value, b: Value) => equal(a, b, budget),
  rangeEnd: (_: Budget, end: Exact) => whole(end, "A range"),

  joinTexts: (budget: Budget, a: string, b: string) => (checkedText(budget, a.length + b.length), a + b),
  upper: (budget: Budget, text: string) => {
    const result = text.toUpperCase();
    checkedText(budget, result.length);
    return result;
  },

  joined: (budget: Budget, texts: readonly string[], between: string) => {
    checkedText(
      budget,
      texts.reduce((length, text) => length + text.length + between.length, -between.length),
    );
    return texts.join(between);
  },
  counted: (budget: Budget, count: Exact, one: string, several: string | null) => {
    const text = `${exact.show(count)} ${count === 1 ? one : (several ?? `${one}s`)}`;
    checkedText(budget, text.length);
    return text;
  },
  range: (budget: Budget, from: number, to: number) => {
    const length = Math.max(0, to - from + 1);
    makeRoom(budget, length);
    const numbers = new Array<number>(length);
    for (let position = 0; position < length; position++) numbers[position] = from + position;
    return numbers;
  },
  count: (_: Budget, list: List) => list.length,
  item: (_: Budget, list: List, position: Exact) => list[whole(position, "A place in a list") - 1],
  first: (_: Budget, list: List) => list[0],
  last: (_: Budget, list: List) => list.at(-1),
  contains: (budget: Budget, list: List, item: Value) => positionIn(list, item, budget) >= 0,
  hasWords: (budget: Budget, text: string, words: string) => (
    budget.spend(text.length + words.length),
    hasWords(text, words)
  ),
  /** Whether a field holds a member. The field may be one member, a list of them, or `nothing`. */
  holds: (_: Budget, held: Value, member: number) =>
    held === member || (Array.isArray(held) && held.includes(member)),
  reversed: (budget: Budget, list: List) => (makeRoom(budget, list.length), list.toReversed()),
  repeated: (budget: Budget, list: List, times: Exact) => {
    const length = list.length * amount(times, "`repeated`");
    makeRoom(budget, length);
    return Array.from({ length }, (_, position) => list[position % list.length]!);
  },
  firstFew: (budget: Budget, list: List, count: Exact) => (
    makeRoom(budget, list.length),
    list.slice(0, amount(count, "`take`"))
  ),
  rest: (budget: Budget, list: List, count: Exact) => (
    makeRoom(budget, list.length),
    list.slice(amount(count, "`take`"))
  ),
  /** The items in groups of equal key, the highest first. */
  tiers: (budget: Budget, items: List, keys: List) => {
    budget.spend(items.length * 4);
    const positions = items.map((_, position) => position).sort((a, b) => order(keys[b]!, keys[a]!, budget));
    const tiers: Value[][] = [];
    positions.forEach((position, rank) => {
      if (rank === 0 || order(keys[position]!, keys[positions[rank - 1]!]!, budget) !== 0) tiers.push([]);
      tiers.at(-1)!.push(items[position]!);
    });
    return tiers;
  },
  flattened: (budget: Budget, lists: readonly List[]) => (
    budget.spend(lists.length),
    lists.flatMap((list) => list)
  ),
  among: (budget: Budget, items: List, list: List) => sieved(budget, items, list, true),
  except: (budget: Budget, items: List, list: List) => sieved(budget, items, list, false),
  joinLists: (budget: Budget, a: List, b: List) => {
    makeRoom(budget, a.length + b.length);
    return a.length === 0 ? b : b.length === 0 ? a : a.concat(b);
  },
  append: (budget: Budget, list: List, item: Value) => {
    makeRoom(budget, list.length + 1);
    const longer = new Array<Value>(list.length + 1);
    for (let position = 0; position < list.length; position++) longer[position] = list[position]!;
    longer[list.length] = item;
    return longer;
  },
  without: (budget: Budget, list: List, item: Value) => {
    const position = positionIn(list, item, budget);
    return position < 0 ? list : list.toSpliced(position, 1);
  },
  withItem: (budget: Budget, list: List, position: Exact, item: Value) => {
    const index = whole(position, "A place in a list") - 1;
    makeRoom(budget, list.length);
    return index >= 0 && index < list.length ? list.with(index, item) : undefined;
  },
  sum: (budget: Budget, list: readonly Exact[]) => (budget.spend(list.length), list.reduce(exact.add, 0)),
  least: (budget: Budget, list: List) => extremes(budget, list, list, -1)[0],
  most: (budget: Budget, list: List) => extremes(budget, list, list, 1)[0],
  lowest: (budget: Budget, items: List, keys: List) => extremes(budget, items, keys, -1),
  highest: (budget: Budget, items: List, keys: List) => extremes(budget, items, keys, 1),
  sorted: (budget: Budget, items: List, keys: List) => {
    budget.spend(items.length * 4);
    // Games mostly sort a pair, for which the general sort is very slow.
    if (items.length === 2) return order(keys[1]!, keys[0]!, budget) < 0 ? [items[1]!, items[0]!] : items;
    const positions = items.map((_, position) => position).sort((a, b) => order(keys[a]!, keys[b]!, budget));
    return positions.map((position) => items[position]!);
  },

  /** From keys and values in turn. A later key replaces an equal earlier one. */
  map: (budget: Budget, parts: List) => {
    if (parts.length === 4 && !equal(parts[0]!, parts[2]!, budget))
      return new Mapping([parts[0]!, parts[2]!], [parts[1]!, parts[3]!]);
    const keys: Value[] = [];
    const values: Value[] = [];
    for (let index = 0; index < parts.length; index += 2) {
      const position = positionIn(keys, parts[index]!, budget);
      values[position < 0 ? keys.push(parts[index]!) - 1 : position] = parts[index + 1]!;
    }
    return new Mapping(keys, values);
  },
  keys: (_: Budget, map: Mapping) => map.keys,
  values: (_: Budget, map: Mapping) => map.values,
  hasKey: (budget: Budget, map: Mapping, key: Value) => map.find(key, budget) >= 0,
  lookUp: (budget: Budget, map: Mapping, key: Value) => {
    const position = map.find(key, budget);
    return position < 0 ? undefined : map.values[position];
  },
  withKey,
  withoutKey: (budget: Budget, map: Mapping, key: Value) => {
    const position = map.find(key, budget);
    makeRoom(budget, map.keys.length);
    return position < 0
      ? map
      : new Mapping(map.keys.toSpliced(position, 1), map.values.toSpliced(position, 1));
  },

  withPart: (_: Budget, record: List, slot: number, part: Value) => record.with(slot, part),
  total: (_: Budget, roll: List | null) => (roll === null ? null : roll[0]),

  dieFromRange: (_: Budget, from: Exact, to: Exact) => build.dieFromRange(from, to),
  dieFromFaces: (budget: Budget, faces: readonly Exact[]) => (
    budget.spend(faces.length),
    build.dieFromFaces(faces)
  ),
  severalDice: (_: Budget, count: Dice, die: Dice) => build.several(count, die),
  mergedDice: (_: Budget, sum: Dice) => build.merged(sum),
  diceGroup: (budget: Budget, items: readonly Dice[]) => (budget.spend(items.length), build.group(items)),
  diceOperation: (_: Budget, operator: DiceOperator, operands: readonly Dice[]) =>
    build.operation(operator, operands),
  diceModifier: (
    _: Budget,
    dice: DiceTree,
    [name, comparison]: [ModifierName, Comparison],
    value: Exact | null,
  ) => build.modified(dice, name, comparison, value),
};

export type OperationName = keyof typeof table;

export const operations = table as unknown as Readonly<Record<OperationName, Operation>>;

/** Whether the operation gives `undefined` when what it looks for is not there. */
export function mayBeMissing(name: OperationName): boolean {
  return ["lookUp", "item", "withItem", "first", "last", "least", "most"].includes(name);
}
