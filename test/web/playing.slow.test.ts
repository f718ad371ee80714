// A match in a real browser, when another tab interferes or the rules never end.
import { describe, expect, test } from "vitest";
import { DUEL, feed } from "./duel.ts";
import { button, hasBrowser, link, openApp, openTab, published, visit } from "./support.ts";

describe.skipIf(!hasBrowser)("a match in the browser", () => {
  test("two tabs that play on from the same place both keep their match", async () => {
    const first = await openApp("", { file: published({ "game.fight": DUEL }) });
    await button(first, "Start the match").click();
    await button(first, "Jab").waitFor();
    const second = await openTab(first.context(), first.url());
    await button(second, "Hook").click();
    await feed(second).getByText("throws a hook").waitFor();
    await button(first, "Jab").click();
    await first.getByText("Another tab changed this too").waitFor();
    await expect.poll(() => first.url()).not.toBe(second.url());
    for (const [tab, own, other] of [
      [first, "jab", "hook"],
      [second, "hook", "jab"],
    ]) {
      await tab.reload();
      expect(await feed(tab).textContent()).toContain(`throws a ${own}`);
      expect(await feed(tab).textContent()).not.toContain(`throws a ${other}`);
    }
  });

  test("an endless rule, an endless match and an address that leads nowhere each get a message", async () => {
    const rules = `game "Endless"
endings points
sample Ada
sample Bo
rule spin()
  repeat
    let idle = 1
match
  spin()
variant rolling "Rolling"
  replace rule spin()
    repeat
      say "{roll d6}"
`;
    const page = await openApp("", { file: published({ "game.fight": rules }) });
    await page.getByRole("alert").getByText(/steps/).waitFor();
    await button(page, "Rolling").click();
    await page.getByRole("alert").waitFor({ state: "detached" });
    await page.clock.install();
    await button(page, "Start the match").click();
    await page.clock.fastForward(60_000);
    await page.getByText("The rules ran for too long, and were stopped.").waitFor();

    await visit(page, "#/no-such-game/%E0%A4%A");
    await link(page, "Go to the start").click();
    await link(page, "Rulebook").click();
    await page.getByRole("heading", { name: "Endless" }).waitFor();
    await visit(page, "#/~endless/play/match/gone");
    await page.getByText("This match is not here").waitFor();
  });
});
