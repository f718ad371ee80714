// The search plays plans through a pilot, and the report plays them as written rules. The two must give the same matches.
import { sampleSetup } from "@fight/runtime";
import { expect, test } from "vitest";
import { Chance } from "../../packages/analysis/src/explore/chance.ts";
import { testsOf } from "../../packages/analysis/src/explore/plans/tests.ts";
import { momentsOf } from "../../packages/analysis/src/explore/search/moments.ts";
import { scoreOf } from "../../packages/analysis/src/explore/search/score.ts";
import { Workshop } from "../../packages/analysis/src/explore/search/workshop.ts";
import { playWritten } from "../../packages/analysis/src/explore/search/written.ts";
import { bundledGame, bundledNames, bundledRules } from "../support/games.ts";
import { inSlowSuite } from "../support/suite.ts";

const starters = ["boss", "brawl", "cards", "duel", "royal"].map((name) => `starters/${name}`);

test.each(inSlowSuite ? [...bundledNames, ...starters] : ["arena"])(
  "a plan drawn at random for %s",
  (name) => {
    const setup = sampleSetup(bundledGame(name));
    const sides = setup.sides.map((side) => ({
      fighters: side.fighters,
      members: Object.values(side).flat(),
    }));
    const rules = { name, bundle: bundledRules(name).bundle, variants: [] };
    const workshop = new Workshop({ rules, lineUp: { setup, sides }, seed: "7", keepsSheets: true });
    const chance = new Chance(name, "test");
    const blank = sides.map(() => ({ lines: [] }));
    workshop.trials.seat(blank);

    const lines = momentsOf(workshop, blank, 0, 40, chance).flatMap(
      ({ name: question, question: { terms }, sample }) =>
        Array.from({ length: 30 }, () => {
          const tests = terms.flatMap((term, position) => {
            const values = sample.map((moment) => moment.values[position]);
            return chance.often(3 / terms.length) && !values.includes(undefined)
              ? (chance.oneOf(testsOf(term, values)) ?? [])
              : [];
          });
          const answer = chance.oneOf(sample.flatMap(({ legal }) => legal)).recipe;
          return { question, tests: [...tests, { sides: 3, upTo: 1 }], answer };
        }),
    );
    const matchup = { contenders: blank.with(0, { lines }) };
    const piloted = scoreOf(workshop, matchup, 0, 200);
    expect(piloted.unfinished).toBe(0);
    expect(lines.length === 0 || [...workshop.trials.uses(0).values()].some((uses) => uses > 0)).toBe(true);
    expect(playWritten(workshop, matchup, 0, 200).score).toEqual(piloted);
  },
);
