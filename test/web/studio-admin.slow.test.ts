import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { fight, folderWith } from "../support/fight.ts";
import { editor, openFiles, part, PIT, pit, saved, shared, shown, typeAtEnd } from "./studio.ts";
import {
  button,
  DESKTOP,
  downloaded,
  expectAccessible,
  hasBrowser,
  openApp,
  PHONE,
  playOn,
  published,
  upload,
  visit,
} from "./support.ts";

async function askFor(page, question, { matches = "1,000" } = {}) {
  await page.getByRole("radio", { name: question }).check();
  if (!(await page.getByLabel("Seed").isVisible()))
    await page.locator("summary", { hasText: /^Matches/ }).click();
  await page.getByLabel("Seed").fill("7");
  await button(page, matches).click();
}

async function findings(page) {
  await button(page, "Play the matches").click();
  await page.getByText("The matches are over.").waitFor();
  return page.locator(".findings li").allTextContents();
}

const simulated = (args, files = {}) =>
  JSON.parse(
    fight(["sim", ...args, "--matches=1000", "--seed=7", "--json"], { cwd: folderWith(files) }).stdout,
  ).findings.map((each) => each.replace("`fight explore`", "“What is overpowered?”"));

describe.skipIf(!hasBrowser)("Tune", () => {
  test.each([
    ["destiny", PHONE],
    ["wrestle-wars", { ...PHONE, colorScheme: "dark" }],
    ["wrestle-wars", DESKTOP],
    ["destiny-calls", PHONE],
    ["weapons-battle", { ...DESKTOP, colorScheme: "dark" }],
  ])("gives every control of %s a name and room (%#)", async (game, screen) => {
    const page = await openApp(`#/${game}/tune`, screen);
    await page.locator(".fold").first().waitFor();
    const closed = page.locator(".fold:not([open]) > summary");
    while (await closed.count()) await closed.first().click();
    await expectAccessible(page);
    const cramped = await page
      .locator(".tune :is(.typed > input, select, button)")
      .evaluateAll((all) =>
        all
          .filter((each) => each.offsetParent && Math.min(each.offsetWidth, each.offsetHeight) < 44)
          .map((each) => each.outerHTML),
      );
    expect(cramped).toEqual([]);
  });

  test("keeps the admin's place, and every tap, while the first change makes a new game", async () => {
    const page = await openApp("#/destiny/tune", PHONE);
    await page.getByRole("searchbox").fill("damage");
    const raise = button(page, "Raise Top rope damage");
    await raise.focus();
    const place = await raise.boundingBox();
    const before = Number(await page.getByRole("textbox", { name: "Top rope damage" }).inputValue());
    let taps = 0;
    for (; page.url().includes("#/destiny/") || taps < 3; taps++)
      await page.keyboard.press("Enter", { delay: 400 });
    await button(page, /^1 change/).waitFor();
    expect(await raise.boundingBox()).toEqual(place);
    await part(page, "Write");
    await editor(page)
      .getByText(`replace setting top_rope_damage = ${before + taps}`)
      .waitFor();
    await visit(page, "#/games");
    await shown(page, "Your games");
    expect(await page.getByRole("heading", { name: /^Our Destiny/ }).count()).toBe(1);
  });

  test("brings the admin's characters along, keeps a half-typed value, and lets the game be named", async () => {
    const page = await openApp("#/arena/characters");
    await upload(page, () => page.getByRole("button", { name: /sheet/i }).first().click(), {
      "zed.yaml": "name: Zed\n",
    });
    await shown(page, "Zed");
    await saved(page);
    await part(page, "Tune");
    await page.getByRole("textbox", { name: "Round limit" }).fill("12");
    await page.reload();
    await button(page, "Put Round limit back to 5").waitFor();
    await button(page, "Share").first().click();
    await page.getByLabel("The name that your players see").fill("Friday Fights");
    await page.keyboard.press("Escape");
    await part(page, "Characters");
    await shown(page, "Zed");
    await visit(page, "#/arena/tune");
    await page.getByRole("status").getByRole("link", { name: "Friday Fights" }).waitFor();
  });

  test("and Write work on the same house rules", async () => {
    const page = await openApp("#/new");
    await openFiles(page, pit);
    await part(page, "Tune");
    await page.getByRole("textbox", { name: "Style: strong, Worth" }).fill("5");
    await button(page, "Undo the change to Style: strong, Worth").waitFor();
    await part(page, "Write");
    await editor(page).getByText("replace rows in Style").waitFor();
    await typeAtEnd(page, "replace setting target = 99\n");
    await part(page, "Tune");
    await shown(page, "The rules need mending first");
    await page.getByRole("link", { name: "Show me the problem" }).click();
    await editor(page).press("Control+End");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Backspace");
    await part(page, "Tune");
    await button(page, "Put Target back to 8").waitFor();
    expect(await page.getByRole("textbox", { name: "Target" }).inputValue()).toBe("9");
  });
});

describe.skipIf(!hasBrowser)("Balance", () => {
  test("measures the balance with the figures of `fight sim`", async () => {
    const page = await openApp("#/arena/balance", PHONE);
    await page.locator("summary", { hasText: "Matches" }).tap();
    await page.getByLabel("Seed").fill("7");
    await button(page, "Play the matches").tap();
    const { findings } = JSON.parse(fight(["sim", "arena", "--seed=7", "--threads=1", "--json"]).stdout);
    await page.locator(".chart svg").first().waitFor();
    expect(await page.locator(".findings li").allTextContents()).toEqual(findings);
    await expectAccessible(page);
  });

  test("answers each question as `fight sim` does", async () => {
    const page = await openApp("#/arena/balance");
    await askFor(page, "Who wins, and how?");
    await page.getByLabel("Also see whether").selectOption("initiative");
    expect(await findings(page)).toEqual(simulated(["arena", "--by=initiative"]));
    await askFor(page, "Which character is the strongest?");
    expect(await findings(page)).toEqual(simulated(["arena", "--sweep=characters"]));
    await askFor(page, "What if a number were different?");
    await page.getByLabel("Values to try").fill("4..x");
    await findings(page);
    await shown(page, '"4..x" is not a range.');
    await page.getByLabel("Values to try").fill("3, 9");
    expect(await findings(page)).toEqual(simulated(["arena", "--sweep=starting_hp=3,9"]));
    await page.locator(".chart svg").first().waitFor();
    await expectAccessible(page);
    const { text } = await downloaded(page, () => button(page, "Download the report").click());
    expect(text).toMatch(/<h2[^>]*>Findings<\/h2>[^]*<figure>[^]*<svg/);
  });

  test("compares house rules, and a variant, with the plain game", async () => {
    const ours =
      'game "Ours"\nextends "arena"\nreplace setting starting_hp = 9\nvariant brief\n  replace setting round_limit = 1\n';
    const page = await openApp("#/new", { ...PHONE, colorScheme: "dark" });
    await openFiles(page, { "ours.fight": ours });
    await part(page, "Balance");
    // The first sentence names the rules, which the command line does by their files.
    const expected = (...args) => simulated(["ours.fight", ...args], { "ours.fight": ours }).slice(1);
    await askFor(page, "What do our house rules change?");
    expect((await findings(page)).slice(1)).toEqual(expected("--against=arena"));
    await expectAccessible(page);
    await askFor(page, "What does a variant change?");
    await findings(page);
    await shown(page, "Pick a variant");
    await button(page, /^brief$/i).click();
    expect((await findings(page)).slice(1)).toEqual(expected("--against=ours.fight", "--variant=brief"));
  });

  test("goes on while another part is shown, stops with what it has, and leaves no thread running", async () => {
    const page = await openApp("#/destiny/balance");
    await askFor(page, "Which character is the strongest?", { matches: "100,000" });
    const threads = page.workers().length;
    await button(page, "Play the matches").click();
    await shown(page, /^of [\d,]+ matches/);
    await part(page, "Rulebook");
    await part(page, "Balance");
    await button(page, /^Stop/).click();
    await shown(page, /Stopped early, after [\d,]+ of/);
    await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(threads);
  });

  test("shows a match that meets an error, with names that stay text", async () => {
    const page = await openApp("#/new");
    const faulty = PIT.replace(
      "  let best",
      "  first(fighters).score += 0 / first(fighters).score\n  let best",
    ).replace('"Pit"', '"<img src=x>"');
    const blows = pit["blows.fight"]
      .replace("| worth |", "| worth | label |")
      .replace(/(\d) \|$/gm, '$1 | "<img src=$1>" |');
    await openFiles(page, { "pit.fight": faulty, "blows.fight": blows });
    await part(page, "Balance");
    await askFor(page, "Who wins, and how?");
    expect((await findings(page)).join()).toContain("stopped at an error in the rules");
    await page.locator("summary", { hasText: "Answers" }).click();
    await shown(page, "<img src=2>");
    expect(await page.locator("img").count()).toBe(0);
    await button(page, "Watch a match that did not finish").click();
    await page.locator(".side-pane").getByText(/zero/).first().waitFor();
  });
});

describe.skipIf(!hasBrowser)("Share", () => {
  const ours = 'game "Ours"\nextends "arena"\n\nreplace setting starting_hp = 2\n';

  test("publishes the very page that `fight publish` writes, and only rules that work", async () => {
    const page = await openApp("#/new");
    await openFiles(page, { "game.fight": ours });
    const { name, text } = await shared(page, /^Publish/);
    expect(text === fs.readFileSync(published({ "game.fight": ours }), "utf8")).toBe(true);
    await typeAtEnd(page, "oops\n");
    await button(page, "Share").click();
    await button(page, /^Publish/).click();
    await shown(page, "Line 5 of game.fight");
    await expectAccessible(page);

    const players = await openApp("", { ...PHONE, file: path.join(folderWith({ [name]: text }), name) });
    await button(players, "Start the match").tap();
    await players.locator(".match").waitFor();
    expect(await playOn(players)).toBe(true);
  });

  test("makes a link that adds a game, and never replaces one", async () => {
    const page = await openApp("#/new", { permissions: ["clipboard-read", "clipboard-write"] });
    const own = await openFiles(page, { "game.fight": ours });
    await button(page, "Share").click();
    await button(page, /^Copy a link/).click();
    await shown(page, "The link is copied.");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await typeAtEnd(page, "# Since then\n");

    const follow = async () => {
      await visit(page, "#/new");
      await page.getByLabel("A link to a game").fill(link);
      await button(page, "Open").click();
      await shown(page, "Shared with you");
      await expectAccessible(page);
      await button(page, "Keep it, and edit").click();
      expect((await shared(page, /^Download the rules/)).text).toBe(ours);
      return page.url();
    };
    expect(await follow()).toBe(await follow());
    await visit(page, `${own}/write`);
    await editor(page).getByText("# Since then").waitFor();

    await page.goto(link.slice(0, -9));
    await shown(page, "This link is cut short or damaged.");
    await page.getByRole("link", { name: "Go to the games" }).click();
    await shown(page, "Your games");
  });
});
