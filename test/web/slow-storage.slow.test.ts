import { describe, expect, test } from "vitest";
import { DUEL, feed } from "./duel.ts";
import { saved } from "./studio.ts";
import { button, hasBrowser, openApp, openTab, published, verified } from "./support.ts";

/** Keeps the database busy until the page is left, so that no write can finish. */
const holdUpWrites = (page) =>
  page.evaluate(async () => {
    const request = indexedDB.open("fight");
    await new Promise((done) => (request.onsuccess = done));
    const store = request.result.transaction("saved", "readwrite").objectStore("saved");
    const askAgain = () => void (store.count().onsuccess = askAgain);
    askAgain();
  });

async function withTwoUnwrittenMoves() {
  const page = await openApp("", { file: published({ "game.fight": DUEL }) });
  await button(page, "Start the match").click();
  await button(page, "Jab").waitFor();
  await holdUpWrites(page);
  for (const blow of ["Jab", "Hook"]) {
    await button(page, blow).click();
    await feed(page).getByText(`throws a ${blow}`).waitFor();
  }
  return page;
}

describe.skipIf(!hasBrowser)("moves that are shown before they are written", () => {
  test("outlast a reload, and are then written", async () => {
    const page = await withTwoUnwrittenMoves();
    const before = await feed(page).textContent();
    await page.reload();
    expect(await feed(page).textContent()).toBe(before);
    await saved(page);
    const other = await openTab(page.context(), page.url());
    expect(await feed(other).textContent()).toBe(before);
    await button(other, "Jab").click();
    await button(other, "Rematch").waitFor();
    expect(await verified(other)).toMatchObject({ holds: true, dice: { hidden: 0, lost: 0 } });
  });

  test("are not mixed into a match that another tab has played on in the meantime", async () => {
    const page = await withTwoUnwrittenMoves();
    const url = page.url();
    await page.goto("about:blank");
    const other = await openTab(page.context(), url);
    await button(other, "Hook").click();
    await feed(other).getByText("throws a hook").waitFor();
    await saved(other);
    await page.goto(url);
    expect(await feed(page).textContent()).toBe(await feed(other).textContent());
  });
});
