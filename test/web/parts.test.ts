// The Desk, in a real browser. parts.slow.test.ts has the players' other parts.
import { describe, expect, test } from "vitest";
import { button, expectAccessible, hasBrowser, openApp, visit } from "./support.ts";

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

describe.skipIf(!hasBrowser)("the players' parts", () => {
  test("a judge enters posts with their dice, and copies the replies and the private text", async () => {
    const page = await openApp("#/destiny-calls/desk", {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const post = page.getByLabel("The post", { exact: true });
    await page.getByLabel("Players post their own dice").check();
    await button(page, "Open the match").click();
    await post.fill(
      "[quote]I dodge.[/quote]\nShe lunges across the clearing, blade first.\n\nextra attack. Accuracy: 41",
    );
    await page.getByLabel("Dice that are not in its text").fill("agility = 88");
    await page.getByRole("listitem").getByText("88").waitFor();
    await expectAccessible(page);
    await button(page, "Enter the post").click();
    await page.locator(".reply").getByText("7 damage is on its way").waitFor();
    await page.reload();
    await page.getByLabel("Copy the reply as").selectOption("Markdown");
    await button(page, "Copy the reply").click();
    expect(await clipboard(page)).toMatch(/7 damage is on its way[^]*Waiting for \*\*Briar\*\*/);
    expect(await clipboard(page)).not.toContain("Destiny Calls");

    await visit(page, "#/arena/desk");
    await button(page, "Open the match").click();
    for (const text of ["analysis", "no skill", "leg"]) {
      await post.fill(text);
      await button(page, "Enter the post").click();
      await expect.poll(() => post.inputValue()).toBe("");
    }
    await page.getByText("Private text for Red new").click();
    await button(page, "Copy for Red").click();
    expect(await clipboard(page)).toContain("leg");
    expect(await page.locator(".reply").textContent()).not.toMatch(/\bleg\b/);
  });
});
