import { describe, expect, test } from "vitest";
import { grapple, penalty } from "../explore/games.ts";
import { fight, folderWith } from "../support/fight.ts";
import { editor, openFiles, part, shown } from "./studio.ts";
import { button, downloaded, expectAccessible, hasBrowser, link, openApp, PHONE } from "./support.ts";

async function balanceOf(rules: string, options = {}) {
  const page = await openApp("#/new", options);
  await openFiles(page, { "game.fight": rules });
  await part(page, "Balance");
  return page;
}

async function chooseQuickSearch(page) {
  await button(page, "Quick").click();
  await page.locator("summary", { hasText: /^Dice/ }).click();
  await page.getByLabel("Seed").fill("1");
}

async function findingsAfter(page, name: string) {
  await button(page, name).click();
  await page.getByText("The search is over.").waitFor();
  return page.locator(".findings li").allTextContents();
}

function explored(rules: string, ...flags: string[]) {
  const args = ["explore", "game.fight", "--effort=quick", "--seed=1", "--json", ...flags];
  return JSON.parse(fight(args, { cwd: folderWith({ "game.fight": rules }) }).stdout);
}

describe.skipIf(!hasBrowser)("What is overpowered?", () => {
  test("solves a small game on a phone, and its best play becomes a bot", async () => {
    const page = await balanceOf(penalty, PHONE);
    await button(page, "Play the matches").click();
    await button(page, "Ask “What is overpowered?”").click();
    expect(await page.locator(".findings").textContent()).not.toContain("fight explore");
    await chooseQuickSearch(page);
    expect((await findingsAfter(page, "Start the search")).join()).toContain("Kicker scores 36.0%");
    await page.locator(".chart svg").first().waitFor();
    await expectAccessible(page);
    const report = await downloaded(page, () => button(page, "Download the report").click());
    expect(report.text).toMatch(/<h2[^>]*>Findings<\/h2>[^]*<figure>[^]*<svg/);

    const { text } = await downloaded(page, () => button(page, "Download as house rules").click());
    const cwd = folderWith({ "game.fight": penalty, "found.fight": text });
    expect(fight(["sim", "found.fight", "--strategy=found", "--matches=10"], { cwd }).status).toBe(0);

    await page.getByLabel("Play against").selectOption("random");
    expect((await findingsAfter(page, "Start the search"))[0]).toContain(
      "Kicker scores 60.0% against Keeper",
    );
    await button(page, "Add it as a bot").click();
    await link(page, "Play against it").click();
    expect(await page.getByLabel("Who plays Found").inputValue()).toBe("found");
    await button(page, "Start the match").click();
    await shown(page, "Where?");
  });

  test("finds a dominant plan, and the change that `--mend` finds, and applies it", async () => {
    const page = await balanceOf(grapple());
    await page.getByRole("radio", { name: "What is overpowered?" }).check();
    await chooseQuickSearch(page);
    const threads = page.workers().length;
    const first = (await findingsAfter(page, "Start the search")).join();
    expect(first).toContain("dominates");
    expect(first).not.toContain("--");
    const { findings, mend } = explored(grapple(), "--mend");
    expect(await findingsAfter(page, "Look for a mending change")).toEqual(findings);
    await button(page, "Apply it to our game").click();
    await shown(page, "It is in your house rules");

    await button(page, "Deep").click();
    await button(page, "Start the search").click();
    await shown(page, /% done/);
    await findingsAfter(page, "Stop, and show what there is");
    await shown(page, /It was stopped/);
    await expect.poll(() => page.workers().length).toBe(threads);
    await part(page, "Write");
    await editor(page).getByText("lock_turns").waitFor();
    expect(await editor(page).innerText()).toContain(`replace setting lock_turns = ${mend.to}`);
  });
});
