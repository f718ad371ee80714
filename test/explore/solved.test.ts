import { StudyError } from "@fight/analysis";
import { exploreData, foundRules } from "@fight/analysis/explore";
import { expect, test } from "vitest";
import { cups, penalty, poker } from "./games.ts";
import { explored } from "./in-process.ts";

const solved = async (rules, options = {}) => {
  const data = exploreData(await explored(rules, options));
  expect(data.method).toBe("solved");
  return data;
};

test("poker with three cards has its known value, and the written plan cannot be beaten", async () => {
  const exploration = await explored(poker);
  const { sides, exploitability, mixes } = exploreData(exploration);
  expect(sides[0].share).toBeCloseTo(35 / 72, 4);
  expect(exploitability).toBeLessThan(0.0001);
  expect(mixes.map(({ seen }) => seen[0])).toContain("your card is high");

  const written = foundRules(exploration, "game").replace('extends "game"', "");
  const reply = await solved(poker + written, { against: "found" });
  expect(reply.sides[0].share).toBeCloseTo(35 / 72, 3);
});

test("answers given at once are mixed as theory says, and one that never pays is named", async () => {
  const { sides, mixes, findings } = await solved(penalty);
  expect(sides[0].share).toBeCloseTo(0.36, 4);
  const shares = (side) =>
    mixes.find((each) => each.side === side).answers.map(({ share }) => share.toFixed(2));
  expect([shares("Kicker"), shares("Keeper")]).toEqual([
    ["0.40", "0.60"],
    ["0.60", "0.40"],
  ]);
  expect(findings.join()).toContain("Never worth choosing: crowd (aim)");
});

test("the best reply to a strategy takes its weakness", async () => {
  const habit = "strategy habit\n  answer aim\n    give if roll d4 is 1 then right else left\n";
  const { sides } = await solved(penalty + habit, { against: "habit" });
  expect(sides[0].share).toBeCloseTo(0.75 * 0.6, 4);
});

test.each([
  ["a local", {}, 0.25],
  ["a secret field", { field: "secret under = red", keep: "hider.under = cup" }, 0.25],
  ["a field that was not marked secret", { field: "under = red", keep: "hider.under = cup" }, 0.25],
  ["a parameter that the prompt does not show", { parameter: "(truth: Cup)", argument: "(cup)" }, 0.25],
  ["a line told to somebody else", { keep: 'tell hider "It is under the {cup} cup."' }, 0.25],
  ["a field that is meant to show", { field: "under = red", keep: "hider.under = revealed(cup)" }, 1],
  ["a line told to the seeker", { keep: 'tell fighters[1] "It is under the {cup} cup."' }, 1],
])("with the secret in %s, the seeker's share is right", async (_, where, share) => {
  expect((await solved(cups(where))).sides[0].share).toBeCloseTo(share, 3);
});

test("a line-up that the match refuses at once gets the rules' reason", async () => {
  const refusing = `${penalty}before match\n  require count(fighters) > 2 else "Too few."\n`;
  await expect(explored(refusing)).rejects.toThrow(new StudyError("Too few."));
});
