// Generated code and the interpreter play the same matches, in every bundled game, variant, starter and kind of line-up.
import fs from "node:fs";
import path from "node:path";
import { checkProgram, loadBundle } from "@fight/lang";
import { lower, sampleSetup, Simulator } from "@fight/runtime";
import { expect, test } from "vitest";
import { root } from "../../scripts/bundle.js";
import { bundledNames, bundledRules } from "../support/games.ts";
import { lineUp } from "../support/self-play.ts";
import { compare } from "./compare.ts";

const starters = fs
  .readdirSync(path.join(root, "rules", "starters"))
  .map((file) => `starters/${path.basename(file, ".fight")}`);

const lineUps = {
  destiny: ["Comet + Jinx, Granite + Tundra", "Comet + Rook as corner, Granite + Velvet as corner"],
  "destiny-calls": ["Vesper, Odile, Crag as crowd, Ash as crowd"],
  "weapons-battle": ["Lan, Mira, Pip", "Lan, Mira, Pip as crowd"],
};

function expectSame(game, setup, matches) {
  let played = 0;
  for (const strategy of [...game.program.strategies.keys(), "random"]) {
    const bots = Object.fromEntries(
      [...setup.characters.map(({ name }) => name), "referee"].map((name) => [name, strategy]),
    );
    const result = compare(game, { ...setup, bots }, "same", matches);
    expect({ strategy, difference: result.difference, handedBack: result.handedBack }).toEqual({
      strategy,
      handedBack: 0,
    });
    played += result.matches;
  }
  return played;
}

test.each([...bundledNames, ...starters])("%s", (name) => {
  const rules = bundledRules(name);
  const gameWith = (variants) => lower(checkProgram(rules, variants, { examples: false }).program, "rules");
  const plain = gameWith([]);
  const setupsFor = (game) => [sampleSetup(game), ...(lineUps[name] ?? []).map((who) => lineUp(game, who))];
  for (const setup of setupsFor(plain)) expect(expectSame(plain, setup, 12)).toBeGreaterThan(0);
  // A variant may ask for a line-up of its own, so it is enough that one of them is played.
  for (const { name: variant } of plain.program.variants) {
    const game = gameWith([variant]);
    expect(
      setupsFor(game).some((setup) => expectSame(game, setup, 3) > 0),
      variant,
    ).toBe(true);
  }
});

const folder = path.join(root, "test", "language");

test.each(["pit-of-tricks.fight", "choices.fight", "deck-of-cards.fight", "five-fighters.fight"])(
  "%s",
  (file) => {
    const rules = loadBundle({
      files: [{ path: file, text: fs.readFileSync(path.join(folder, file), "utf8"), links: [] }],
    });
    const game = lower(checkProgram(rules, [], { examples: false }).program, "rules");
    expect(expectSame(game, sampleSetup(game), 20)).toBeGreaterThan(0);
  },
);

test("a strategy hears the lines that its own seat is told, and each match starts with none", () => {
  const text = `
endings right, wrong
sample Ada
sample Bo
question guess "Which?"
  1..6
strategy listener
  answer guess
    give if count(told) is 2 then first(n in 1..6: "is {n}" in last(told)) else 1
match
  let face = roll d6 secretly
  tell fighters "Listen." or "Hark."
  tell fighters[1] "It is {face}."
  tell [fighters[2], fighters[2]] "It is {7 - face}."
  let guesses = ask guess of fighters
  if guesses[fighters[1]] is face and guesses[fighters[2]] is 7 - face
    win fighters[1] by right
  win fighters[2] by wrong
`;
  const rules = loadBundle({ files: [{ path: "told.fight", text, links: [] }] });
  const { program, diagnostics } = checkProgram(rules, []);
  expect(diagnostics).toEqual([]);
  const game = lower(program, "rules");
  expect(expectSame(game, sampleSetup(game), 20)).toBe(40);
  expect(new Simulator(game, sampleSetup(game), "1").run(1, 50).wins).toEqual([50]);
});
