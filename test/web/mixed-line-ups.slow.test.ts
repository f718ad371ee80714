// Line-ups that differ from side to side, and variants together with roles, as a player sets them up on the screen.
import { describe, expect, test } from "vitest";
import { button, hasBrowser, openApp, PHONE, playOn, verified, visit } from "./support.ts";

/** Each of `added` is what a button adds, after the number of its side if it has one: "2 corner". */
async function setUp(page, added: string[], variants: string[] = []) {
  await page.locator(".adders button").first().waitFor();
  for (const variant of variants) await button(page, variant).click();
  for (const each of added) {
    const [, side, role] = /^(?:(\d) )?(.*)/.exec(each);
    const seated = await page.locator(".seat .who").evaluateAll((all) => all.map((who) => who.ariaLabel));
    await button(side ? page.getByRole("group", { name: `Side ${side}` }) : page, `Add ${role}`).click();
    const samples = page.getByRole("dialog").locator(".chooser > button");
    await samples.first().waitFor();
    const names = await samples.evaluateAll((all) =>
      all.map((sample) => sample.querySelector("div").firstChild.textContent),
    );
    const free = names.findIndex((name) => !seated.some((label) => label.startsWith(`${name}:`)));
    await samples.nth(Math.max(0, free)).click();
    await expect.poll(() => page.locator(".seat").count()).toBe(seated.length + 1);
  }
}

/** A corner is asked whether to come at all, and one who stays away would leave the role untried. */
async function takeCorners(page, count: number) {
  for (let taken = 1; taken <= count; taken++) {
    await page.locator(".dock .asked", { hasText: "corner" }).waitFor();
    const yes = await button(page, "Yes").elementHandle();
    await yes.click();
    await yes.waitForElementState("hidden");
    await page
      .locator(".bubble", { hasText: "Yes" })
      .nth(taken - 1)
      .waitFor();
  }
  expect(await page.locator(".scoreboard").getByText("(corner)").count()).toBe(count);
}

/** People take the seats that match `people`, so that their questions come to the screen. Gives the log's variants. */
async function playToTheEnd(page, people = /./) {
  const seats = await page.locator(".seat").all();
  const corners = await page.locator(".seat", { hasText: "corner" }).count();
  for (const seat of seats)
    await seat.getByRole("combobox").selectOption(people.test(await seat.textContent()) ? "Person" : "Bot");
  await button(page, "Start the match").click();
  await page.locator(".match, .start .fault").waitFor();
  expect(await page.locator(".start .fault").allTextContents()).toEqual([]);
  await takeCorners(page, corners);
  expect(await playOn(page)).toBe(true);
  const { holds, outcome, log } = await verified(page);
  expect([holds, outcome?.result]).toEqual([true, expect.stringMatching(/win|draw|no contest/)]);
  const { setup, variants } = JSON.parse(log.split("\n")[0]);
  expect(setup.characters).toHaveLength(seats.length);
  return { variants };
}

const TAG = ["1 partner", "2 partner"];
const DESTINY = ["No Disqualification", "Steel Cage", "Best of Three Falls", "Title Match"];
const UNCAGED = DESTINY.filter((variant) => variant !== "Steel Cage");

const played: [game: string, added: string[], variants: string[]][] = [
  ["destiny", ["2 corner"], []],
  ["destiny", [...TAG, "1 substitute"], []],
  ...UNCAGED.map((variant) => ["destiny", ["1 corner", "onlooker"], [variant]]),
  ...DESTINY.map((variant) => ["destiny", [...TAG, "2 substitute"], [variant]]),
  ["destiny", ["1 corner", "2 corner"], UNCAGED],
  ["destiny", [...TAG, "1 substitute", "2 substitute", "onlooker"], DESTINY],
  ["destiny-calls", ["onlooker", "onlooker", "onlooker"], []],
  ["weapons-battle", ["another side", "another side", "onlooker"], []],
  ["weapons-battle", ["another side", "another side", "onlooker"], ["Battle Royal"]],
  ["wrestle-wars", ["onlooker"], ["Title match"]],
];

describe.skipIf(!hasBrowser)("on the screen", { timeout: 600_000 }, () => {
  test.each(played)("%s with %j under %j is played to the end", async (game, added, variants) => {
    const page = await openApp(`#/${game}/play`, PHONE);
    await setUp(page, added, variants);
    expect((await playToTheEnd(page)).variants).toHaveLength(variants.length);
  });

  test("a person in a corner follows a match between bots to its end", async () => {
    const page = await openApp("#/destiny/play", PHONE);
    await setUp(page, ["1 corner"], ["No Disqualification"]);
    await playToTheEnd(page, /corner/);
  });

  test.each([
    ["destiny", ["1 partner"], [], "A match is one against one, or two against two."],
    ["destiny", ["1 substitute"], [], "Only a tag team can have a substitute."],
    ["destiny", ["1 corner"], ["Steel Cage"], "The cage keeps corners out."],
    ["destiny-calls", ["1 helpers"], [], "Helpers must be won over with Charisma."],
  ])("%s with %j under %j says why it cannot be, and can be mended", async (game, added, variants, why) => {
    const page = await openApp(`#/${game}/play`, PHONE);
    await setUp(page, added, variants);
    const reason = page.locator(".line-up").getByText(why);
    await reason.waitFor();
    await page.getByRole("group", { name: "Side 1" }).locator(".who").last().click();
    await button(page, /^Take .* out$/).click();
    await reason.waitFor({ state: "detached" });
    await button(page, "Start the match").click();
    await page.locator(".match").waitFor();
  });

  test("three heroes against one boss are played to the end", async () => {
    const page = await openApp("#/new", PHONE);
    await button(page, /The Lair/).click();
    await button(page, "Make the game").click();
    await page.locator(".write").waitFor();
    await visit(page, `${/#\/[^/]+/.exec(page.url())[0]}/play`);
    await page.locator(".seat").nth(3).waitFor();
    const seats = (side) => page.getByRole("group", { name: side }).locator(".seat").count();
    expect([await seats("Side 1"), await seats("Side 2")]).toEqual([3, 1]);
    await playToTheEnd(page);
  });
});
