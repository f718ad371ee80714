import { exploreBlocks, exploreData, foundRules } from "@fight/analysis/explore";
import { renderDocument } from "@fight/documents";
import { expect, test } from "vitest";
import { classes, cups, grapple, NOISE } from "./games.ts";
import { explored, poolOf } from "./in-process.ts";

const learned = async (rules, options = {}, pool?) => {
  const exploration = await explored(rules, options, pool);
  const data = exploreData(exploration);
  expect(data.method).toBe("learned");
  return { ...data, exploration };
};

test.each([
  ["a secret field", { field: "secret under = red", keep: "hider.under = cup" }],
  [
    "a field that was not marked secret",
    { field: "under = red\n  hint means under", keep: "hider.under = cup" },
  ],
  [
    "a copy of such a field",
    { field: "under = red\n  copy = red", keep: "hider.under = cup\n  hider.copy = hider.under" },
  ],
  ["a parameter that the prompt does not show", { parameter: "(truth: Cup)", argument: "(cup)" }],
  ["a line told to somebody else", { keep: 'tell hider "It is under the {cup} cup."' }],
])("a plan cannot peek at %s", async (_, where) => {
  const { plans } = await learned(cups(where) + NOISE, { against: "random" });
  expect(plans[0].share).toBeLessThan(0.28);
});

test.each([
  ["a value in the line", 'tell fighters[1] "On turn {roll d100}, it is under the {cup} cup."', 1],
  [
    "the choice of line",
    'tell fighters[1] "{if cup < green then "Warm" else "Cold"}."\n  tell fighters[1] "Good luck."',
    0.5,
  ],
])("a plan hears a clue that comes only by `tell`, as %s", async (_, keep, share) => {
  const { plans } = await learned(cups({ keep }) + NOISE, { against: "random" });
  expect(plans[0].share).toBeCloseTo(share, 1);
  expect(plans[0].rules).toContain("told");
});

test("a dominant plan is found, and the setting that mends it", async () => {
  const found = await learned(grapple(), { mends: true });
  expect(found).toMatchObject({ dominant: true, mend: { what: "lock turns", from: "2" } });
  expect(Object.keys(found.plans[0].endings)).toContain("tap_out");
  expect(found.choices).toContainEqual(
    expect.objectContaining({ choice: "rest", used: false, beyondChance: true }),
  );

  expect(found.mend.otherKind.unchanged).toBeLessThan(found.mend.otherKind.score - 0.03);
  expect(found.findings.join()).toMatch(/Without the change, that plan scores \d+%/);

  const mended = await learned(grapple(`setting lock_turns: 1..9 = ${found.mend.to}`));
  expect(mended.findings.join()).not.toContain("Winning by tap out dominates");
  expect(foundRules(found.exploration, "game")).toContain(`replace setting lock_turns = ${found.mend.to}`);
});

test("a table's cell can be the mend", async () => {
  const table =
    "kind Grip\n  | grip  | turns |\n  | tight |     2 |\nstate\n  grip = tight\nbefore match\n  grip = tight";
  const { mend } = await learned(grapple(table, "grip.turns"), { mends: true });
  expect(mend.rules).toMatch(/^replace row in Grip\n {2}\| grip {2}\| turns \|\n {2}\| tight \| [34] +\|$/);
});

test("a class is judged by its best play, and the result is the same on any number of workers", async () => {
  const [one, three] = [await learned(classes), await learned(classes, {}, poolOf(3))];
  const timeless = (data) => ({ ...data, seconds: 0, exploration: 0 });
  expect(timeless(three)).toEqual(timeless(one));
  expect(one.plans[0].sheet).toEqual({ class: "mage", might: 6, charm: 0 });
  expect(one.findings[0]).toMatch(/^The class mage (dominates|may be overpowered)/);
  expect(one.worth.map(({ name }) => name)).toEqual(["class: mage", "class: knight", "class: squire"]);
  expect(one.builds).toHaveLength(21);
  expect(one.shifts).toContainEqual(
    expect.objectContaining({ what: "moved from might to charm", beyondChance: true }),
  );
});

test("a team, and one side of three, get plans", async () => {
  const crowded = `${classes.replace(/strategy[^]*/, "")}\nsides 2..\n  fighters 1..2\nsample Max: class knight, might 3, charm 3\nsample Ned: class knight, might 3, charm 3\n`;
  const team = await learned(crowded, {
    who: ["Kay + Max, Lot + Ned"],
    keepsSheets: true,
    against: "random",
  });
  expect(team.plans[0].share).toBeGreaterThan(0.6);
  const three = await learned(crowded, { who: ["Kay, Max, Ned"], keepsSheets: true });
  expect(three.sides).toHaveLength(3);
  expect(three.plans[0].share).toBeGreaterThan(0.55);
  expect(three.limits.join()).toContain("Alliances");
});

test("a stop gives the plans so far, measured as written", async () => {
  const stopping = new AbortController();
  const onProgress = ({ stage }) => stage === "Looking for counters" && stopping.abort();
  const { stopped, plans, exploration } = await learned(
    grapple(),
    {},
    poolOf(2, { stop: stopping.signal, onProgress }),
  );
  expect({ stopped, counter: plans[0].counter }).toEqual({ stopped: true, counter: null });
  expect(plans[0].share).toBeGreaterThan(0.7);
  expect(renderDocument(exploreBlocks(exploration), "text")).toContain("stopped early");
});

const brawl = `
kind Brew
  | brew  | strength | price |
  | water |        0 |     1 |
  | ale   |        2 |     3 |
  | mead  |        5 |     2 |
endings knockout
character
  health = 40
  kept cellar: list of Brew = [water, ale]
sample Kay: cellar [water, ale, mead]
sample Lot
question orders "Your orders?"
  target: one of fighters
  drink: one of you.cellar = nothing
match
  repeat
    for f in shuffled(fighters)
      let given_orders = ask orders of f
      given_orders.target.health -= roll d10 + (given_orders.drink.strength otherwise 0)
      if given_orders.target.health <= 0
        win given_orders.target.opponent by knockout
strategy sober
  answer orders
    give orders(target: you.opponent, drink: ale)
`;

test.each(["1", "2", "3"])(
  "a plan names what it picks, where it always picks the same (seed %s)",
  async (seed) => {
    const { plans } = await learned(brawl, { against: "sober", seed });
    expect(plans[0].sentences[0].sentences[0]).toMatch(/Choose the mead drink \(target: the opponent\)/);
  },
);
