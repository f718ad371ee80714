import { expect, test } from "vitest";
import { bundledGame } from "../support/games.ts";
import {
  expectSoundExamples,
  expectToBeatRandom,
  lineUp,
  playMatches,
  samplingError,
} from "../support/self-play.ts";
import { inSlowSuite } from "../support/suite.ts";

const game = bundledGame("arena");
const setup = lineUp(game, "Red, Blue");

test("the examples pass, and reach every rule and row", () => {
  expect(expectSoundExamples("arena")).toEqual([]);
});

test("random play reaches every ending within the round limit", () => {
  const { endings, rounds } = playMatches(game, setup);
  expect(Object.keys(endings).sort()).toEqual(["decision", "knockout", "stoppage", "time_limit"]);
  expect(Math.max(...rounds)).toBe(5);
});

test("random play gives the exact shares for the holder of the initiative", () => {
  const matches = inSlowSuite ? 100_000 : 20_000;
  const seen = { wins: 0, draws: 0, losses: 0, heldByRed: 0 };
  playMatches(game, setup, {
    matches,
    each({ winners, fields }) {
      const holder = fields("Red").initiative ? "Red" : "Blue";
      seen[winners.length === 0 ? "draws" : winners[0] === holder ? "wins" : "losses"]++;
      if (holder === "Red") seen.heldByRed++;
    },
  });
  const exact = { wins: 0.505374, draws: 0.039628, losses: 0.454998, heldByRed: 0.5 };
  for (const [name, share] of Object.entries(exact))
    expect(Math.abs(seen[name as keyof typeof seen] / matches - share), name).toBeLessThan(
      samplingError(share, matches),
    );
});

test("headhunter beats random", () => {
  expectToBeatRandom(game, setup, "headhunter");
});

test("headhunter plays itself through a match that outlasts its skills", () => {
  const long = lineUp(game, "Red, Blue", { starting_hp: 30, round_limit: 12 });
  const { rounds } = playMatches(game, long, { strategies: ["headhunter", "headhunter"] });
  expect(Math.max(...rounds)).toBe(12);
});
