// More of the page's controls, in a real browser.
import { describe, expect, test } from "vitest";
import { DUEL, feed } from "./duel.ts";
import { button, expectAccessible, hasBrowser, openApp, PHONE, published } from "./support.ts";

describe.skipIf(!hasBrowser)("the page", () => {
  test("is played by keyboard at a readable pace, says why a choice is ruled out, and can be undone", async () => {
    const page = await openApp("", {
      file: published({ "game.fight": DUEL }),
      reducedMotion: "no-preference",
    });
    await page.clock.install();
    await button(page, "Start the match").press("Enter");
    expect(await button(page, /^Haymaker/).textContent()).toContain("You are too tired for that.");
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.locator(".bubble").waitFor();
    await page.clock.runFor(100);
    await button(page, "Skip ahead").waitFor();
    expect(await feed(page).textContent()).toMatch(/Hook$/);
    await page.keyboard.press("Enter");
    await page.clock.resume();
    await feed(page).getByText("Round 2").waitFor();
    expect(await feed(page).locator("svg.die").count()).toBe(2);

    await button(page, "Match menu").click();
    await button(page, /^Roll in the open/).click();
    await page.getByLabel("Who").selectOption("The referee");
    await page.getByLabel("Dice", { exact: true }).fill("d20");
    await page.getByLabel("Purpose").fill("the weather");
    await button(page, "Do it").click();
    await feed(page).getByText("the weather").waitFor();
    await button(page, "Match menu").click();
    await page.getByText("The referee's acts").click();
    await button(page, "Take back the last answer").click();
    await button(page, "Do it").click();
    await feed(page).getByText("undoes Ada's last answer").waitFor();
  });

  test("a choice is picked in steps, meters follow the match, and several sides end in places", async () => {
    const rules = `game "Scrum"
endings knockout
sides 2..
sample Ada
sample Bo
sample Cy
lineup Ada, Bo, Cy
character
  health = 4
  meter health of 4
question plan "Your plan?"
  choices
    shove(target: one of fighters where it is not you)
    rest
match
  let victim = (ask plan of fighters[1]).target otherwise fighters[1]
  victim.health -= 3
  ask plan of fighters[1]
  eliminate victim by knockout
  win fighters[1] by knockout
`;
    const page = await openApp("", { ...PHONE, file: published({ "game.fight": rules }) });
    await button(page, "Start the match").click();
    await button(page, "Shove…").click();
    await button(page, "Cy").click();
    await page.getByRole("group", { name: "Cy" }).getByRole("img", { name: "health: 1 of 4" }).waitFor();
    await button(page, "Rest").click();
    expect(await page.locator(".said.result").textContent()).toContain("1st Ada · 2nd Bo · 3rd Cy");
    await expectAccessible(page);
  });

  test("a doubtful line is not entered until its author says what was meant", async () => {
    const rules = DUEL.replace("match\n", '  confirm if it is hook else "A hook leaves you open."\nmatch\n');
    const page = await openApp("", { file: published({ "game.fight": rules }) });
    await button(page, "Start the match").click();
    await button(page, "Type it instead").click();
    await page.getByRole("textbox").fill("She steps in and throws a big hook");
    await page.keyboard.press("Enter");
    const doubt = page.getByRole("group", { name: "What did you mean?" });
    await doubt.getByText("A hook leaves you open.").waitFor();
    expect(await feed(page).textContent()).not.toContain("Ada throws");
    await doubt.getByRole("button", { name: /^Hook/ }).click();
    await feed(page).getByText("Ada throws a hook").waitFor();
  });

  test("takes real dice, and refuses a face that no die has", async () => {
    const page = await openApp("", { file: published({ "game.fight": DUEL }) });
    await page.getByText("Dice and referee").click();
    await page.getByLabel("We roll real dice").check();
    await button(page, "Start the match").click();
    await button(page, "Jab").click();
    await page.getByLabel("The faces").fill("3 7");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText("7").waitFor();
    await page.getByLabel("The faces").fill("3 6");
    await page.keyboard.press("Enter");
    await feed(page).getByText("Ada throws a jab for 9.").waitFor();
  });

  test("the list of games leads to a rulebook, which has contents and search", async () => {
    const page = await openApp("", PHONE);
    await page.getByText("Two fighters trade blows for up to 5 rounds.").waitFor();
    await expectAccessible(page);
    await page.getByRole("link", { name: /Weapons Battle/ }).click();
    await button(page, "More").click();
    await page.getByRole("dialog").getByRole("link", { name: "Rulebook" }).click();
    await button(page, "Contents").click();
    await page.getByRole("dialog").getByRole("link").last().click();
    await expect.poll(() => page.locator("main").evaluate((main) => main.scrollTop)).toBeGreaterThan(740);
    await expectAccessible(page);
    await page.getByRole("searchbox").fill("POT (");
    await page.getByRole("searchbox").fill("POT");
    await page.getByText(/Found in \d sections?/).waitFor();
    expect(new Set((await page.locator("mark").allTextContents()).map((word) => word.toLowerCase()))).toEqual(
      new Set(["pot"]),
    );
    await page.getByRole("searchbox").fill("zebra");
    await page.getByText("The rules do not say").waitFor();
  });

  test("says when storage is full, goes on, and saves everything once there is room again", async () => {
    const before = () => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...given) {
        if (window.isFull) throw new DOMException("Full", "QuotaExceededError");
        return put.apply(this, given);
      };
    };
    const page = await openApp("", { file: published({ "game.fight": DUEL }), before });
    await page.evaluate(() => (window.isFull = true));
    await button(page, "Start the match").click();
    await button(page, "Jab").click();
    await feed(page).getByText("Round 2").waitFor();
    await page.getByText("This browser's storage is full").waitFor();
    await page.evaluate(() => (window.isFull = false));
    await button(page, "Hook").click();
    await feed(page).getByText("Round 3").waitFor();
    await page.reload();
    expect(await feed(page).textContent()).toMatch(/throws a jab.*throws a hook/);
  });
});
