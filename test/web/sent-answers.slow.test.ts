import { describe, expect, test } from "vitest";
import { DUEL, feed } from "./duel.ts";
import { button, hasBrowser, openApp, published, verified } from "./support.ts";

/** Runs in the page. While `window.isHeld`, an answer does not reach the worker until `window.release()`. */
function before() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, moved) {
    const send = () => post.call(this, message, moved);
    if (window.isHeld && message.path?.[0] === "submit") Object.assign(window, { held: this, release: send });
    else send();
  };
}

const FORM = `game "Duel"
endings surrender
sample Ada
sample Bo
question move "Your move?"
  description: text
  hard = no
  phrases
    | words               | sets       |
    | "with all my might" | hard = yes |
match
  for n in 1..2
    let made = ask move of fighters[1]
    say "{made.description} lands for {fighters[1] rolls d6}."
  win fighters[1] by surrender
`;

async function started(rules: string) {
  const page = await openApp("", { file: published({ "game.fight": rules }), before });
  await button(page, "Start the match").click();
  await page.evaluate("window.isHeld = true");
  return page;
}

const bubbles = (page) => page.locator(".bubble").allTextContents();

async function whileHeld(page) {
  await page.waitForFunction("!!window.held");
  expect(await page.locator(".sent").count()).toBe(1);
  return bubbles(page);
}

describe.skipIf(!hasBrowser)("an answer on its way", () => {
  test("is drawn as the logged one will be, which then takes its place", async () => {
    const page = await started(FORM);
    await page.getByRole("textbox").fill("Kick with all my might");
    await button(page, "Send").click();
    expect(await whileHeld(page)).toEqual(["AdaKick with all my mighthard"]);
    const { x, width, height } = await page.locator(".sent .bubble").boundingBox();
    await page.evaluate("window.release()");
    expect(await page.locator("[role=log] .bubble").boundingBox()).toMatchObject({ x, width, height });
    expect(await bubbles(page)).toEqual(["AdaKick with all my mighthard"]);
  });

  test("is back in its box after a reload", async () => {
    const page = await started(FORM);
    await page.getByRole("textbox").fill("Kick");
    await button(page, "Send").click();
    await whileHeld(page);
    await page.reload();
    expect(await page.getByRole("textbox").inputValue()).toBe("Kick");
    expect(await bubbles(page)).toEqual([]);
  });

  test("goes if the rules are stopped, so that another can be given", async () => {
    const page = await started(DUEL);
    await button(page, "Hook").click();
    expect(await whileHeld(page)).toEqual(["AdaHook"]);
    await page.evaluate(() => {
      window.isHeld = false;
      window.held.onerror({ message: "Out of memory" });
    });
    await page.getByRole("alert").getByText("Out of memory").waitFor();
    expect(await bubbles(page)).toEqual([]);
    await button(page, "Jab").click();
    await feed(page).getByText("throws a jab").waitFor();
    expect(await bubbles(page)).toEqual(["AdaJab"]);
    expect(await verified(page)).toMatchObject({ holds: true });
  });
});
