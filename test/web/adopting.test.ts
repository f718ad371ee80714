import { expect, test } from "vitest";
import { withBot, withMend } from "../../packages/web/src/balance/adopting.ts";
import { openGame } from "../../packages/web/src/engine/games.ts";
import { grapple } from "../explore/games.ts";

const HOUSE = 'game "Ours"\nextends "game.fight"\n';
const TURNS = ["replace setting lock_turns = 4"];
const BOT = ["sample Found", "", "strategy found", "  answer move", "    give lock"];

const gameOf = (rules: string, house?: string) => ({
  entry: house ? "house-rules.fight" : "game.fight",
  files: { "game.fight": `game "Ours"\n${rules}`, ...(house && { "house-rules.fight": house }) },
});
const houseRules = ({ files }) => files["house-rules.fight"];

test("a mending change starts house rules, or edits the value that they have", () => {
  expect(withMend(gameOf(grapple()), [], TURNS)).toEqual({
    entry: "house-rules.fight",
    files: { "house-rules.fight": `${HOUSE}\nreplace setting lock_turns = 4\n` },
  });
  const tuned = gameOf(grapple(), `${HOUSE}replace setting lock_turns = 1 # Ours\n`);
  expect(houseRules(withMend(tuned, [], TURNS))).toBe(`${HOUSE}replace setting lock_turns = 4 # Ours\n`);
});

test("it can be to a table's cell, or to a percentage", () => {
  const row = ["replace row in Grip", "  | grip  | turns |", "  | tight | 3     |"];
  const table = gameOf(grapple("kind Grip\n  | grip  | turns |\n  | tight |     2 |", "tight.turns"));
  expect(houseRules(withMend(table, [], row))).toMatch(/replace rows in Grip\n.*\n {2}\| tight \| +3 \|\n$/);
  const share = gameOf(grapple("setting share = 20%", "10 * share"));
  expect(houseRules(withMend(share, [], ["replace setting share = 0.3"]))).toMatch(/share = 0\.3\n$/);
});

test("it goes to the variant that was searched, if that has a value of its own", () => {
  const game = gameOf(
    `${grapple()}variant fast\n  replace setting lock_turns = 1\nvariant other\n  setting spare = 1\n`,
  );
  expect(houseRules(withMend(game, ["fast"], TURNS))).toBe(`${HOUSE}\nextend variant fast\n  ${TURNS[0]}\n`);
  expect(houseRules(withMend(game, ["other"], TURNS))).toBe(`${HOUSE}\n${TURNS[0]}\n`);
});

test("what no longer fits the rules is refused, with the reason", () => {
  expect(() => withMend(gameOf(grapple("", "2")), [], TURNS)).toThrow(/lock_turns/);
  expect(() => withMend(gameOf(grapple("setting lock_turns = 4")), [], TURNS)).toThrow(/already/);
  expect(() =>
    withBot(gameOf(grapple().replace("lock, rest", "lock")), [], BOT.with(-1, "    give rest")),
  ).toThrow(/rest/);
});

test("each bot gets a name of its own, and the game's first strategy stays first", () => {
  const first = withBot(gameOf(grapple()), [], BOT);
  const again = BOT.map((line) => line.replace(/^s/, "replace s"));
  const second = withBot(gameOf(grapple(), houseRules(first)), [], again);
  expect(second).toMatchObject({ strategy: "found_2", samples: ["Found_2"] });
  const { program } = openGame(gameOf(grapple(), houseRules(second))).game;
  expect([...program.strategies.keys()]).toEqual(["plain", "found", "found_2"]);
});

test("a bot that was found under a variant is there only under it", () => {
  const rules = `${grapple()}variant rough\n  extend kind Move: bite\n`;
  const added = gameOf(rules, houseRules(withBot(gameOf(rules), ["rough"], BOT.with(-1, "    give bite"))));
  const strategies = (...variants) => [...openGame(added, variants).game.program.strategies.keys()];
  expect([strategies(), strategies("rough")]).toEqual([["plain"], ["plain", "found"]]);
});
