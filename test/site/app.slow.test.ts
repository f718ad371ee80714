// The site's app, in real browsers at the size of a phone.
import { expect, test } from "vitest";
import { folderWith } from "../support/fight.ts";
import { button, downloaded, hasBrowser, link, playOn, upload, visit } from "../web/support.ts";
import {
  inDialog,
  invitationFrom,
  joined,
  look,
  phoneAt,
  sees,
  served,
  withInstalledCopy,
} from "./browsers.ts";
import { hall } from "./support.ts";

withInstalledCopy();

async function answer(page, text: string) {
  await page.locator(".dock .line").getByRole("textbox").fill(text);
  await button(page, "Send").click();
}

/** The first of them wins a match of the hall. */
async function hideNumbers(winner, loser, rounds: number[]) {
  for (const round of rounds)
    for (const [page, number] of [
      [winner, "5"],
      [loser, "1"],
    ]) {
      await page.getByRole("heading", { name: `Round ${round}`, level: 1 }).waitFor();
      await answer(page, number);
    }
}

/** Both play at once, each by its own screen, until the match is over. */
async function playOut(pages) {
  await Promise.all(pages.map((page) => page.locator(".match").waitFor()));
  expect(await Promise.all(pages.map((page) => playOn(page, 15_000)))).toEqual(pages.map(() => true));
}

test.runIf(hasBrowser)(
  "a community gathers, and plays a tournament to its end",
  { timeout: 600_000 },
  async () => {
    const site = await served(["hall.fight"], { cwd: folderWith({ "hall.fight": hall }) });
    const olga = await joined(site.organiser, "Olga");
    await button(olga, "Invite players").click();
    await look(olga, "invitation");
    await button(olga, "Close").click();
    const invitation = await invitationFrom(olga);
    const visitor = await phoneAt(invitation, { colorScheme: "dark" });
    await sees(visitor, "You are invited");
    await look(visitor, "door");
    await visit(visitor, "#/");

    const RUDE = "<img src=x onerror=alert(1)>";
    const players = {
      Ada: await joined(invitation, "Ann"),
      [RUDE]: await joined(invitation, "<b>Bob"),
      Cy: olga,
    };
    for (const [name, page] of Object.entries(players)) {
      await visit(page, "#/you");
      await link(page, "Make a character").click();
      await page.getByLabel("Name").fill(name);
      if (name === "Ada") await look(page, "sheet");
      await button(page, "Join the league").click();
      await sees(page, "Your characters");
    }
    const [ann, bob] = Object.values(players);
    await look(ann, "you");

    await visit(olga, "#/organise");
    await button(olga, "New event").click();
    await olga.getByLabel("Name").fill("Spring Cup");
    for (const name of ["Cy", "Ada", RUDE]) await inDialog(olga, name).click();
    await look(olga, "new-event");
    await button(olga, "Start it").click();
    await sees(olga, "Ready to play");
    await look(olga, "event");

    const call = async (caller, other) => {
      await Promise.all([caller, other].map((page) => visit(page, "#/")));
      await button(caller, "Play").click();
      await button(caller, "Call the match").click();
      await other.locator(".your-turn a").waitFor();
      expect(await other.title()).toBe("Your turn (1) · Hall");
      await look(other, "home");
      await other.locator(".your-turn a").click();
      await button(other, "Start").waitFor();
      await look(other, "lobby");
      await button(other, "Start").click();
    };
    await call(ann, bob);
    await visitor.getByRole("link", { name: /Ada v .*Spring Cup$/ }).click();
    await sees(visitor, "Waiting for");
    await button(bob, "Match menu").click();
    await bob.getByRole("dialog").getByLabel("A remark").fill("<i>Good luck");
    await inDialog(bob, "Make the remark").click();
    await sees(bob.getByRole("dialog"), "<i>Good luck");
    await look(bob, "stands");
    await button(bob, "Close").click();

    // The site dies in mid-match. An answer that is given meanwhile arrives when it is back, and nobody signs in again.
    await ann.locator(".dock .line").getByRole("textbox").fill("7");
    const restarted = site.restart();
    await button(ann, "Send").click();
    await restarted;
    await sees(ann, /Waiting for <img/);
    await sees(visitor, /Waiting for <img[^A]*$/);
    await look(ann, "match");
    await answer(bob, "1");
    await hideNumbers(ann, bob, [2]);
    await visitor.locator(".keepsakes").first().waitFor();
    expect(await ann.locator(".match").textContent()).toContain("You hid 7");
    expect(await visitor.locator(".match").textContent()).not.toContain("You hid");
    await button(ann, "What it changed").click();
    await look(ann, "result");
    await button(ann, "Close").click();

    await call(ann, olga);
    await hideNumbers(ann, olga, [1, 2]);
    await visit(visitor, "#/event/Spring%20Cup");
    await sees(visitor, "Won by Ada");
    await look(visitor, "bracket");
    for (const [address, text] of [
      ["standings", "Rating"],
      ["history", "is won by"],
      ["league", "3 characters"],
      ["events", "Knockout"],
      ["rules", "higher sum"],
      ["character/Ada", "Head to head"],
      ["you", "You are a visitor"],
    ]) {
      await visit(visitor, `#/${address}`);
      await sees(visitor, text);
      await look(visitor, address.split("/")[0].replace("you", "visitor"));
      expect(await visitor.locator("main img, main b").count()).toBe(0);
    }

    const { number } = site.league("history", "--matches")[0];
    await visit(bob, `#/entry/${number}`);
    await button(bob, "Appeal").click();
    await bob.getByLabel("What was wrong?").fill("She peeked.");
    await inDialog(bob, "Appeal").click();
    await visit(olga, "#/organise");
    await sees(olga, "She peeked.");
    await look(olga, "organise");
    await olga.getByRole("link", { name: /She peeked/ }).click();
    await link(olga, "Watch it").waitFor();
    await look(olga, "entry");
    await button(olga, "Overturn").click();
    await olga.getByLabel("The winner becomes").selectOption({ label: "Nobody: a draw" });
    await olga.getByLabel("Why, for the history").fill("Both did.");
    await inDialog(olga, "Overturn").click();
    await sees(olga, "stands as it was played");
    await button(olga, "Done").click();

    await visit(olga, "#/organise");
    await button(olga, "Enter a result").click();
    for (const [side, name] of ["Ada", "Cy"].entries())
      await olga.getByLabel(`Add to side ${side + 1}`).selectOption(JSON.stringify(["fighters", name]));
    await olga.getByLabel("Winner").selectOption("Cy");
    await olga.getByLabel("Ending").selectOption("points");
    await look(olga, "record");
    await inDialog(olga, "Enter a result").click();
    await sees(olga, "Played elsewhere");
    await button(olga, "Done").click();
    expect(
      JSON.parse((await downloaded(olga, () => button(olga, "Download a backup").click())).text).format,
    ).toBe("fight-league");

    await link(olga, "Change the rules").click();
    await upload(olga, () => button(olga, "Choose rules files, or a zip").click(), {
      "hall.fight": hall.replaceAll("coins", "gold"),
    });
    await sees(olga, "do not keep coins");
    await olga.getByLabel("Rename").fill("coins = gold");
    await button(olga, "Try again").click();
    await sees(olga, "becomes gold");
    await look(olga, "new-rules");
    await button(olga, "Use these rules").click();
    await sees(olga, "in force");

    await visit(ann, "#/you");
    await button(ann, "Do it").click();
    await inDialog(ann, "Do it").click();
    await ann.locator(".dock").getByText("How many?").waitFor();
    await look(ann, "action");
    await answer(ann, "3");
    await sees(ann, /Ada: gold \d+ →/);
  },
);

const GAMES = {
  arena: ["Red", "Blue"],
  destiny: ["Comet", "Granite"],
  "destiny-calls": ["Ash", "Briar"],
  "weapons-battle": ["Lan", "Mira"],
  "wrestle-wars": ["Sputnik", "Duchess"],
};

test.runIf(hasBrowser).each(Object.entries(GAMES))(
  "two phones play %s to its end",
  { timeout: 600_000 },
  async (game, names) => {
    const site = await served([game]);
    const ann = await joined(site.organiser, "Ann");
    const bob = await joined(await invitationFrom(ann), "Bob");
    site.fight("league", "join", names[0], "--player", "Ann");
    site.fight("league", "join", names[1], "--player", "Bob");
    await Promise.all([ann, bob].map((page) => visit(page, "#/")));
    await button(ann, "Challenge").click();
    await ann.getByLabel("Who can accept").selectOption("Bob");
    if (game === "destiny") await look(ann, "challenge");
    await button(ann, "Post the challenge").click();
    await bob.locator(".your-turn a").click();
    await button(bob, `Accept as ${names[1]}`).click();
    await button(ann, "Start").click();
    await playOut([ann, bob]);
    await button(bob, "What it changed").waitFor();
    await look(bob, `end-${game}`);
    const [{ log, outcome }] = site.league("history", "--matches");
    expect(outcome.result).not.toBe("abandoned");
    expect(() => site.fight("verify", log)).not.toThrow();
  },
);
