// The match screen and Play, in a real browser.
import { describe, expect, test } from "vitest";
import { DUEL, feed } from "./duel.ts";
import {
  button,
  downloaded,
  expectAccessible,
  hasBrowser,
  link,
  openApp,
  PHONE,
  playOn,
  published,
  verified,
} from "./support.ts";

const lit = (page) => page.locator('.dock .chip[aria-pressed="true"]').allTextContents();

describe.skipIf(!hasBrowser)("a match in the browser", () => {
  test("Destiny's published page plays to the end on a phone, through a reload, and its log verifies", async () => {
    const page = await openApp("", {
      ...PHONE,
      file: published("destiny"),
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await button(page, "Start the match").click();
    await button(page, "Left").click();

    const box = page.getByRole("textbox");
    await box.fill("Superplex off the top");
    await expect.poll(() => lit(page)).toEqual(["top rope"]);
    await page.reload();
    expect(await box.inputValue()).toBe("Superplex off the top");
    await button(page, "Show what is ruled out").click();
    await button(page, "submission").click();
    await expect.poll(() => page.locator(".dock .fault").textContent()).toMatch(/ropes?/);
    await button(page, "submission").click();
    await button(page, "middle rope").click();
    await expect.poll(() => lit(page)).toEqual(["middle rope"]);
    await expectAccessible(page);
    const sent = await button(page, "Send").elementHandle();
    await sent.click();
    expect(await page.locator(".bubble", { hasText: "Superplex off the top" }).textContent()).toMatch(
      /middle rope$/,
    );

    // The move is shown first, and the dock changes along with what follows from it.
    await sent.waitForElementState("hidden");
    const before = await feed(page).textContent();
    await page.reload();
    expect(await feed(page).textContent()).toBe(before);
    expect(await playOn(page)).toBe(true);
    const { holds, outcome, dice } = await verified(page);
    expect({ holds, unchecked: dice.hidden + dice.lost }).toEqual({ holds: true, unchecked: 0 });
    expect(await page.locator(".said.result").textContent()).toContain(outcome.winner ?? "");
    await button(page, "Copy transcript").click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
      "[b]Comet[/b]: Superplex off the top",
    );
    await button(page, "Rematch").click();
    await button(page, "Left").waitFor();
  });

  test("two people at one device never see each other's secrets", async () => {
    const page = await openApp("#/arena/play", { ...PHONE, colorScheme: "dark" });
    await page.getByLabel("Who plays Blue").selectOption("Person");
    await expectAccessible(page);
    await button(page, "Start the match").click();
    await button(page, "I am Red").click();
    await button(page, /^Analysis/).click();
    await page.getByText("Pass the device to Blue").waitFor();
    expect(await page.locator("main").textContent()).not.toMatch(/analysis|initiative/i);
    await button(page, "I am Blue").click();
    await button(page, /^No skill/).waitFor();
    expect(await feed(page).textContent()).not.toMatch(/analysis/i);
    await expectAccessible(page);
    await button(page, /^No skill/).click();
    // Red has analysed, so Blue must choose first, and Red is told that choice in private.
    await button(page, "I am Blue").click();
    await button(page, /^Leg/).click();
    await button(page, "I am Red").waitFor();
    expect(await page.locator("main").textContent()).not.toMatch(/\blegs?\b/i);
    await button(page, "I am Red").click();
    await expect
      .poll(() => page.getByRole("log", { name: "Private text" }).textContent())
      .toMatch(/leg.*Private to Red/i);
  });

  test("goes on when storage is refused, says so, and can still download the work", async () => {
    const before = () => {
      const refuse = () => {
        throw new DOMException("Refused", "SecurityError");
      };
      IDBFactory.prototype.open = refuse;
      for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get: refuse });
    };
    const page = await openApp("", { file: published({ "game.fight": DUEL }), before });
    await page.getByText("This browser does not let the page save").waitFor();
    await button(page, "Start the match").click();
    expect(await playOn(page)).toBe(true);
    const { bytes } = await downloaded(page, () => button(page, "Download everything").click());
    expect(bytes.toString("latin1")).toContain("matches/duel/ada-vs-bo.jsonl");
  });

  test("names, moves and rules that are full of HTML stay text", async () => {
    const html = "</script><img src=x onerror=alert(1)><!--";
    const rules = `game "${html}"
## About ${html}

endings points
sample Ada
sample Bo
question move "Move ${html}"
  text
match
  say "{ask move of fighters[1]} ${html}"
  draw by points
`;
    const page = await openApp("", { file: published({ "game.fight": rules }) });
    await page.getByText(`About ${html}`).waitFor();
    expect(await page.title()).toBe(`Play · ${html}`);
    await link(page, "Characters").click();
    await link(page, "Make a character").click();
    await page.getByLabel("Name").fill("<img src=x>");
    await button(page, "Save").click();
    await button(page, "Play").click();
    await button(page, "Start the match").click();
    await page.getByRole("textbox").fill("<b>kick</b>");
    await page.keyboard.press("Enter");
    await feed(page).getByText(`<b>kick</b> ${html}`).waitFor();
    expect(await page.locator(".side-name").first().textContent()).toBe("<img src=x>");
    await link(page, "Rulebook").click();
    await page.getByText(`About ${html}`).waitFor();
    expect(await page.locator("img").count()).toBe(0);
  });
});
