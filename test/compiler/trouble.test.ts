// No text of a rules file becomes code, and whatever generated code cannot do is left to the interpreter.
import { lower, sampleSetup } from "@fight/runtime";
import { afterEach, expect, test, vi } from "vitest";
import { support } from "../../packages/runtime/src/compiler/support.ts";
import { gameOf } from "../generated/compare.ts";
import { generate } from "../generated/generate.ts";
import { bundledGame, bundledNames } from "../support/games.ts";
import { compare } from "./compare.ts";

afterEach(() => vi.unstubAllGlobals());

function compared(text: string, matches = 2) {
  const game = lower(gameOf(`endings won\nsample Ada\nsample Bo\n${text}`).program, "rules");
  return compare(game, sampleSetup(game), "1", matches);
}

const javaScript =
  "use strict const let var function return if else for of break continue new typeof true false null undefined number object";
const shared =
  "support K M H R G S I E O D Z dice bots f reset play calls below length keys includes push pop rounds takeTurn";
const allowed = new Set([...`${javaScript} ${shared}`.split(" "), ...Object.keys(support)]);

function strangeWords(source: string) {
  const words = source.match(/[^\s\d()[\]{},;:.?!=<>+\-*/%&|~"][\w$]*/gu);
  const texts = source
    .match(/"[^"]*"/g)
    .filter((text) => !['"use strict"', '"number"', '"object"'].includes(text));
  return [...words.filter((word) => !allowed.has(word) && !/^[fgkltv]\d+$/.test(word)), ...texts];
}

test("the source holds only numbers, made-up names and a fixed list of words", () => {
  const games = bundledNames.map((name) => bundledGame(name)).map((game) => [game, sampleSetup(game)]);
  const generated = [1, 2, 3, 4, 5, 6].map(generate).map(({ text, setup }) => [gameOf(text), setup]);
  const sources = [...games, ...generated].flatMap(
    ([game, setup]) => compare(game, setup, "1", 0).source ?? [],
  );
  expect(sources.length).toBeGreaterThan(8);
  expect(sources.flatMap(strangeWords)).toEqual([]);
  expect(strangeWords('let v1 = process; "x"')).toEqual(["process", "x", '"x"']);
});

test("hostile names and texts stay data", () => {
  const attack = "'); globalThis.wasRun = true; (\\\"`$\\{1\\}*/ </script>";
  const game = gameOf(`
game "${attack}"
endings __proto__ "${attack}"
setting constructor = "${attack}"
kind eval: process, giveUp, k0
character
  sheet H = "${attack}"
  S = ""
sample M
sample globalThis
question toString
  f0: one of ["${attack}", constructor]
  v0: eval
rule require_(t0)
  t0.S = "{t0} {t0.H} {(ask toString of t0).f0} {roll d6}"
match
  for K in fighters
    require_(K)
    when K.H
      "${attack}": say "{roll d4} ${attack}"
      else: nothing
  draw by __proto__
`);
  const characters = [attack, "__proto__"].map((name) => ({ name, fields: {} }));
  const { difference, handedBack, source } = compare(
    lower(game.program, "rules"),
    { characters, sides: characters.map(({ name }) => ({ fighters: [name] })) },
    attack,
    5,
  );
  expect(difference).toBeUndefined();
  expect({ handedBack, wasRun: globalThis.wasRun, strange: strangeWords(source) }).toEqual({
    handedBack: 0,
    strange: [],
  });
});

test.each([
  ["a fault", 'match\n  say "{1 / (roll d2 - 1)}"\n  let x = 1 / (roll d2 - 1)\n  draw by won', 0],
  ["an endless loop", "match\n  roll d2\n  repeat\n    roll d6", 0],
  ["a list that grows past its limit", "match\n  let xs = [roll d2]\n  repeat\n    xs = xs + xs", 0],
  ["endless recursion", "rule down(n: number)\n  down(n + 1)\nmatch\n  down(roll d2)\n  draw by won", 0],
  [
    "deep recursion within the limit",
    "rule down(n: number)\n  if n > 0\n    down(n - 1)\nmatch\n  down(900 + roll d2)\n  draw by won",
    2,
  ],
  [
    "a long run within the limit",
    "state\n  n = 0\nmatch\n  for i in 1..700000 + roll d2\n    n += 1\n    n -= 1\n  draw by won",
    2,
  ],
])("%s comes out as in the interpreter", (_, text, handedBack) => {
  const result = compared(text);
  expect([result.difference, result.matches, result.handedBack]).toEqual([undefined, 2, handedBack]);
});

test("a chain of 4,000 branches is compiled", () => {
  const branches = Array.from(
    { length: 4000 },
    (_, n) => `  ${n === 0 ? "" : "else "}if r is ${n + 1}\n    total = ${n}\n`,
  ).join("");
  const result = compared(`state\n  total = 0\nmatch\n  let r = roll d4000\n${branches}  draw by won`);
  expect([result.difference, result.handedBack]).toEqual([undefined, 0]);
});

test("answers that are rare, that depend on one another, or that are dealt by dice are the same too", () => {
  const result = compared(`
character
  hand = shuffled(1..5)
  size = count(hand) + roll d4
  total = 0
question few
  several of 1..30
  require count(it) <= 2 else "Two at most."
question pair
  a: one of you.hand
  b: 1..a
match
  for f in fighters
    f.total = sum(ask few of f) + (ask pair of f).b + f.size
  draw by won`);
  expect([result.difference, result.matches, result.handedBack]).toEqual([undefined, 2, 0]);
});

test("dice of every sort come to the same", () => {
  const rolls = [
    "(d4)d6",
    "remainder(d20, 3)",
    "4d6kh3",
    "3d6!",
    "[d4, d6]kl1",
    "5d6cs>=4",
    "(n)d(n) - d6 / 2",
    "2d([1, 1, 5])r1",
    "max(d4, d6) * 4dF",
  ];
  const result = compared(
    `state\n  n = 3\n  seen: list of number = []\nmatch\n  n += 1\n  seen = [${rolls.map((dice) => `roll ${dice}`).join(", ")}] + (roll 4d6dl1).faces\n  draw by won`,
    20,
  );
  expect([result.difference, result.matches, result.handedBack]).toEqual([undefined, 20, 0]);
});

test("where generated code is forbidden, the interpreter plays every match", () => {
  vi.stubGlobal("Function", function () {
    throw new EvalError("Refused to evaluate a string as JavaScript.");
  });
  const result = compared("match\n  roll d6\n  draw by won");
  expect([result.difference, result.handedBack, result.source]).toEqual([undefined, 2, undefined]);
});
