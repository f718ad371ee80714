// Write and Tune, each from end to end. The studio-*.slow.test.ts files have the rest.
import { describe, expect, test } from "vitest";
import { fight, folderWith } from "../support/fight.ts";
import { cursorOn, editor, openFiles, pit, saved, shared, shown, typeAtEnd } from "./studio.ts";
import { button, expectAccessible, hasBrowser, openApp, PHONE } from "./support.ts";

describe.skipIf(!hasBrowser)("the studio", () => {
  test("tunes a bundled game on a phone, and writes house rules that the command line takes", async () => {
    const page = await openApp("#/arena/tune", PHONE);
    const hp = page.getByRole("textbox", { name: "Starting HP" });
    await hp.fill("100");
    await shown(page, "This must be a whole number from 1 to 99. It stays at 6.");
    await hp.fill("19");
    await button(page, "Raise Starting HP").tap();
    await button(page, /^1 change/).tap();
    await page
      .getByRole("dialog")
      .getByRole("listitem")
      .filter({ hasText: "Mean rounds" })
      .getByLabel("Up")
      .waitFor();
    await expectAccessible(page);

    const { name, text } = await shared(page, /^Download the rules/);
    expect(text).toBe('game "Our Underground Arena"\nextends "arena"\n\nreplace setting starting_hp = 20\n');
    expect(fight(["check", name], { cwd: folderWith({ [name]: text }) }).status).toBe(0);
    await page.reload();
    expect(await hp.inputValue()).toBe("20");
  });

  test("checks rules as they are typed, plays the match again, and loses nothing in a reload", async () => {
    const page = await openApp("#/new");
    await openFiles(page, pit);
    await button(page, /^Strong/).click();
    await shown(page, "Ada swings, strong.");
    const rolls = () =>
      page.locator(".side-pane .die").evaluateAll((dice) => dice.map((die) => die.outerHTML));
    const before = await rolls();
    expect(before).toHaveLength(4);

    await typeAtEnd(page, '\nbefore match\n  say "<img src=x> needs {targt}."\n');
    await button(page, "Change targt to target").click();
    await page.locator(".side-pane").getByText("<img src=x> needs 8.").waitFor();
    await shown(page, "Ada swings, strong.");
    expect(await rolls()).toEqual(before);

    await cursorOn(page, "swing");
    await page.keyboard.press("F12");
    await editor(page).getByText("41.7%").waitFor();
    await button(page, "Examples").click();
    await shown(page, "The example passes.");
    await expectAccessible(page);

    await page.goBack();
    await saved(page);
    await page.reload();
    await editor(page).press("Control+End");
    await editor(page).getByText("<img src=x> needs").waitFor();
  });
});
