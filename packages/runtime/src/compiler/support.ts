// What generated code calls. Each function does as the interpreter does, or throws, and then the interpreter has the last word.
import {
  applyOperator,
  type Dice,
  type DiceTree,
  exact,
  type Exact,
  faceAt,
  isDiceTree,
  limits,
  type List,
  Mapping,
  operations,
  outOfRange,
  type Question,
  type Type,
  types,
  type Value,
} from "@fight/lang";
import type { Random } from "../dice/random.ts";
import { drawFrom, keptFaces, type Throw, throwDice } from "../dice/throw.ts";
import { Machine, type Result } from "../machine/machine.ts";
import { AskedQuestion, firstNotAmong } from "../questions/asked-question.ts";
import { randomAnswer, rareAnswer } from "../questions/random-answers.ts";
import { proseOf } from "../reading/prose.ts";
import { eliminate } from "../world/elimination.ts";
import { announceResult, decide } from "../world/ending.ts";
import { settleField } from "../world/fields.ts";
import { dropAbsentees, join, leave, summon } from "../world/line-up.ts";
import { remember } from "../world/narration.ts";
import { shuffle } from "../world/rolling.ts";
import { joinedText } from "../world/show.ts";

/** Thrown to leave a match to the interpreter. It needs no message, since the interpreter will find the reason. */
const TROUBLE = new Error("This match is left to the interpreter.");

/** The interpreter charges for work on lists of this length and more. */
const LONG = 8;
/** Each part of a roll is kept far below the limits on a whole roll, so that those need not be added up. */
const MOST_IN_PART = limits.dice / 20;

const none: List = [];

function giveUp(): never {
  throw TROUBLE;
}

export function isPlainPool(dice: unknown): dice is DiceTree & { kind: "pool" } {
  if (!isDiceTree(dice) || dice.kind !== "pool") return false;
  for (const _ in dice.modifiers) return false;
  return true;
}

function thrown(machine: Machine, dice: Dice, random: Random, most = Infinity): Throw {
  const draw = drawFrom(random);
  let drawn = 0;
  const result = throwDice(dice, (die, count) => ((drawn += count) > most ? giveUp() : draw(die, count)));
  machine.spend(result.pools.reduce((count, pool) => count + pool.length, 0));
  return result;
}

function pool(machine: Machine, count: Exact, low: number, sides: Exact, random: Random): number {
  if (
    typeof count !== "number" ||
    typeof sides !== "number" ||
    count < 0 ||
    count > MOST_IN_PART ||
    sides < 1 ||
    sides > limits.faces
  )
    giveUp();
  machine.spend(count);
  let total = count * low;
  for (let left = count; left > 0; left--) total += random.below(sides);
  return Math.abs(low) < 2 ** 30 ? total + 0 : giveUp();
}

/** The total of one part of a roll. */
function partOf(machine: Machine, dice: Dice, random: Random): Exact {
  if (!isDiceTree(dice)) return dice;
  if (dice.size > 20) giveUp();
  if (isPlainPool(dice) && !dice.die.faces)
    return pool(machine, dice.count, dice.die.low, dice.die.sides, random);
  if (dice.kind === "operation")
    return applyOperator(
      dice.operator,
      dice.operands.map((operand) => (isDiceTree(operand) ? partOf(machine, operand, random) : operand)),
    );
  return thrown(machine, dice, random, MOST_IN_PART / 20).total;
}

function rollOf(machine: Machine, dice: Dice, random: Random): List {
  if (!isPlainPool(dice) || dice.count > MOST_IN_PART) {
    const result = thrown(machine, dice, random);
    return [result.total, keptFaces(result)];
  }
  machine.spend(dice.count);
  const faces: number[] = [];
  let total: Exact = 0;
  for (let left = dice.count; left > 0; left--)
    total = exact.add(total, faces[faces.push(faceAt(dice.die, random.below(dice.die.sides))) - 1]!);
  return [total, faces];
}

function append(machine: Machine, list: List, item: Value): Value[] {
  switch (list.length) {
    case 0:
      return [item];
    case 1:
      return [list[0]!, item];
    case 2:
      return [list[0]!, list[1]!, item];
    case 3:
      return [list[0]!, list[1]!, list[2]!, item];
    default:
      return operations.append(machine, list, item, null) as Value[];
  }
}

/** Adds to a list that nothing else holds, or to `none`. */
function pushed(machine: Machine, list: Value[], item: Value): Value[] {
  // Pushing onto a new array makes room for many more items than most lists ever have.
  if (list.length < 4) return append(machine, list, item);
  if (list.length >= LONG) machine.spend(list.length < limits.listItems ? 1 : Infinity);
  list.push(item);
  return list;
}

function has(machine: Machine, list: List, item: Value): boolean {
  if (list.length > LONG) machine.spend(list.length);
  for (let position = 0; position < list.length; position++) if (list[position] === item) return true;
  return false;
}

function quotient(
  a: Exact,
  b: Exact,
  round: (value: Exact) => number,
  roundQuickly: (value: number) => number,
): number {
  const isSmall = typeof a === "number" && typeof b === "number" && (a | 0) === a && (b | 0) === b && b !== 0;
  return isSmall ? roundQuickly(a / b) + 0 : round(exact.divide(a, b));
}

function slowly(draw: (asked: AskedQuestion, offer: boolean, random: Random) => Value) {
  return (
    machine: Machine,
    question: Question,
    seat: number,
    args: List,
    offer: boolean,
    random: Random,
  ): Value => machine.aside(() => draw(new AskedQuestion(machine, question, seat, args), offer, random));
}

/** Gives a character who has just joined the fields that it has no value for. */
function settle(machine: Machine, character: number): number {
  for (const field of machine.game.program.startingOrder)
    if (field.owner === "character") settleField(machine, field, character);
  return character;
}

export const support = {
  giveUp,
  none,
  /** Stands for two legal answers or more. */
  many: [null, null],
  Mapping,
  add: exact.add,
  subtract: exact.subtract,
  multiply: exact.multiply,
  divide: exact.divide,
  compare: exact.compare,
  floorOfQuotient: (a: Exact, b: Exact) => quotient(a, b, exact.floor, Math.floor),
  ceilingOfQuotient: (a: Exact, b: Exact) => quotient(a, b, exact.ceiling, Math.ceil),
  inRange: (machine: Machine, value: Value, type: Type) =>
    outOfRange(value, type, machine) ? giveUp() : value,
  text: joinedText,
  proseOf,
  remember,

  has,
  pushed,
  // Reading past the end of an array would slow every later read at this place.
  itemAt: (list: List, index: number) => (index >= 0 && index < list.length ? list[index] : undefined),
  append,
  holds: (machine: Machine, held: Value, member: number) =>
    held === member || (typeof held === "object" && held !== null && has(machine, held as List, member)),
  bitsOf: (machine: Machine, members: readonly number[]) => {
    if (members.length > LONG) machine.spend(members.length * 12);
    let bits = 0;
    for (let position = 0; position < members.length; position++)
      if (members[position]! < 30) bits |= 1 << members[position]!;
    return bits;
  },
  lookUp: (machine: Machine, map: Mapping, key: Value) => {
    const { keys } = map;
    if (keys.length > LONG) return operations.lookUp(machine, map, key, null);
    for (let position = 0; position < keys.length; position++)
      if (keys[position] === key) return map.values[position];
    return undefined;
  },
  mapOfTwo: (a: Value, forA: Value, b: Value, forB: Value) =>
    a === b ? new Mapping([a], [forB]) : new Mapping([a, b], [forA, forB]),

  pool,
  partOf,
  rollOf,
  totalOf: (machine: Machine, dice: Dice, random: Random) => thrown(machine, dice, random).total,
  shuffled: (machine: Machine, list: List, random: Random) => {
    const { random: usual } = machine;
    machine.random = random;
    const items = shuffle(machine, list, types.void);
    machine.random = usual;
    return items;
  },

  distinct: (seats: List) =>
    seats.length < 2 || (seats.length === 2 && seats[0] !== seats[1]) ? seats : [...new Set(seats)],
  withoutPasses: (seats: List, answers: List) =>
    answers.includes(null)
      ? new Mapping(
          seats.filter((_, position) => answers[position] !== null),
          answers.filter((answer) => answer !== null),
        )
      : new Mapping(seats, answers),
  areAmong: (machine: Machine, chosen: List, options: List) =>
    chosen.length === 0
      ? (machine.spend(options.length), true)
      : firstNotAmong(chosen, options, machine) === undefined,
  someOf: (options: List, random: Random) =>
    options.length === 0 ? none : options.filter(() => random.below(2) === 0),
  countFrom: (min: number, max: number) => Math.max(0, Math.min(max - min + 1, Number.MAX_SAFE_INTEGER - 1)),
  drawSlowly: slowly(randomAnswer),
  searchSlowly: slowly(rareAnswer),

  end: (machine: Machine, result: Result["result"], side: number | null, ending: number, isWhole: boolean) =>
    decide(machine, { result, side, ending }, isWhole),
  decide,
  eliminate,
  join,
  leave,
  summon,
  settle,
  dropAbsentees,
  announceResult,
};
