import { expect, test } from "vitest";
import { newLeague } from "../../packages/league/src/testing/support.ts";
import { expectWhole, startWriter } from "./writers.ts";

test("two processes that write at once, and pay one referee, lose and double no entry", async () => {
  const league = await newLeague();
  const [turns, longestLead] = [20, 5];
  const writers = [
    startWriter([league.file, "a", "Ada", "Bo", turns, longestLead]),
    startWriter([league.file, "c", "Cy", "Di", turns, longestLead]),
  ];
  const told = (await Promise.all(writers.map(({ ended }) => ended))).flat();
  expect(await expectWhole(league, told)).toBe(2 * turns);
  const winners = league.store.entries({ kind: "match" }).map((entry) => entry.outcome.winner);
  expect(
    winners.filter((winner, position) => position > 0 && winner !== winners[position - 1]).length,
    "they took turns",
  ).toBeGreaterThan(1);
});
