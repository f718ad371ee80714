import { describe, expect, test } from "vitest";
import { DUEL, feed } from "./duel.ts";
import { button, hasBrowser, openApp, playOn, published, verified } from "./support.ts";

/** Runs in the page. While `window.isHeld`, the worker is never asked for what follows from a move. */
function before() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, moved) {
    if (window.isHeld && message.path?.[0] === "finish") window.held = this;
    else post.call(this, message, moved);
  };
}

async function withHalfAMove() {
  const page = await openApp("", { file: published({ "game.fight": DUEL }), before });
  await button(page, "Start the match").click();
  await page.evaluate("window.isHeld = true");
  await button(page, "Hook").click();
  await page.waitForFunction("!!window.held");
  expect(await page.locator(".bubble p").allTextContents()).toEqual(["Hook"]);
  expect(await page.locator(".roll").count()).toBe(0);
  return page;
}

describe.skipIf(!hasBrowser)("a move that is shown before its dice are rolled", () => {
  test("outlasts a reload, after which the match goes on from it", async () => {
    const page = await withHalfAMove();
    await page.reload();
    await feed(page).getByText("throws a hook").waitFor();
    expect(await playOn(page)).toBe(true);
    expect(await verified(page)).toMatchObject({ holds: true, dice: { hidden: 0, lost: 0 } });
  });

  test("is taken back if the rules are stopped, so that another can be made", async () => {
    const page = await withHalfAMove();
    await page.evaluate(() => {
      window.isHeld = false;
      window.held.onerror({ message: "Out of memory" });
    });
    await page.getByRole("alert").getByText("Out of memory").waitFor();
    expect(await page.locator(".bubble").count()).toBe(0);
    await button(page, "Jab").click();
    await feed(page).getByText("throws a jab").waitFor();
    expect(await page.locator(".bubble p").allTextContents()).toEqual(["Jab"]);
    expect(await verified(page)).toMatchObject({ holds: true });
  });
});
