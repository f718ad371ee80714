// In a large game, a keystroke inside a rule is first checked with that rule alone.
import { checkProgram, loadRules } from "@fight/lang";
import { expect, test } from "vitest";
import { GameCheck } from "../../packages/language-server/src/game-check.ts";
import { bundledNames, bundledRules } from "../support/games.ts";
import { pit, part, serverWith } from "./support.ts";

const PART = "parts/rules.fight";
const padding = "# A long remark, which makes the game large.\n".repeat(1500);
const codes = (diagnostics) => diagnostics.map(({ code, range }) => `${code} ${range.start.line}`);

test("mistakes in other rules stay on show once each, and a broken line goes as soon as it is mended", async () => {
  const rules = (first, second) => `rule one(f)\n  ${first}\nrule two(f)\n  ${second}\n${part}`;
  const server = await serverWith({
    "pit.fight": pit + padding,
    [PART]: rules("f.scoer = 1", "f.score = 2"),
  });
  const typed = async (first, second) => codes(await server.change(PART, rules(first, second)));
  expect(codes(await server.open(PART))).toEqual(["unknown-field 1"]);
  expect(await typed("f.scoer = 1", "f.scor = 2")).toEqual(["unknown-field 1", "unknown-field 3"]);
  expect(await typed("f.scoer = 1", "one(f)")).toEqual(["unknown-field 1"]);
  expect(await typed("f.score = = 1", "one(f)")).toHaveLength(1);
  expect(await typed("f.score = 1", "one(f)")).toEqual([]);
});

test.each(bundledNames)("no rule of %s has a mistake when it is checked alone", (name) => {
  const rules = bundledRules(name);
  const game = new GameCheck(rules);
  const all = rules.layers.flatMap(({ declarations }) => declarations.filter(({ kind }) => kind === "rule"));
  expect(all.length).toBeGreaterThan(0);
  expect(all.flatMap((rule) => game.draft(rule.span.file, [rule]).map(({ message }) => message))).toEqual([]);
});

test("a rule at the start of a long chain of calls gets the same answer as in the whole check", () => {
  const chain = Array.from({ length: 1500 }, (_, n) => `rule step_${n}()\n  give step_${n + 1}() + 1\n`);
  const file = { path: "chain.fight", text: `${chain.join("")}rule step_1500()\n  give "far"\n` };
  const rules = loadRules(file, () => ({ problem: "There are no other files." }));
  const places = (diagnostics) => diagnostics.map(({ code, span }) => [code, span.start]);
  const found = places(new GameCheck(rules).draft(file, [rules.files[0].declarations[0]]));
  expect(found).toHaveLength(1);
  expect(found).toEqual(places(checkProgram(rules, []).diagnostics));
});
