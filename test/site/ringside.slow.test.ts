// A corner, a bet and a referee on the site, in real browsers at the size of a phone.
import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { button, playOn, visit } from "../web/support.ts";
import {
  choose,
  community,
  field,
  inDialog,
  invitationFrom,
  joined,
  look,
  picture,
  sees,
  served,
  slow,
  withInstalledCopy,
} from "./browsers.ts";

withInstalledCopy();

/** Ann challenges, Bob accepts, and Olga's character takes that place. */
async function withThird({ olga, ann, bob }, place: string) {
  await Promise.all([olga, ann, bob].map((page) => visit(page, "#/")));
  await button(ann, "Challenge").click();
  await button(ann, "Post the challenge").click();
  for (const page of [bob, olga]) await page.getByRole("link", { name: /Ann's challenge/ }).click();
  await button(bob, /^Accept as/).click();
  await sees(olga, "Bob");
  await button(olga, "Take a place").click();
  await choose(olga, "As", place);
  await look(olga, `place-${place}`);
  await inDialog(olga, "Take it").click();
  await sees(ann, "Olga ·");
  await look(ann, `lobby-${place}`);
  await button(ann, "Start").click();
  await Promise.all([olga, ann, bob].map((page) => page.locator(".match").waitFor()));
}

slow("a third player takes a corner, and interferes", async () => {
  const people = await community(
    "destiny",
    ["Ada,Ann,5,25", "Bo,Bob,5,25", "Cy,Olga,5,25"],
    ",damage,endurance",
  );
  const { site, olga, ann, bob } = people;
  await withThird(people, "Ada's corner");
  await sees(olga.locator(".dock"), "Will you stand in the corner of Ada?");
  await look(olga, "corner-asked");
  await olga.locator(".dock").getByRole("button", { name: /yes/i }).click();
  const playing = Promise.all([ann, bob].map((page) => playOn(page, 15_000)));
  // The chance is open for only a few seconds, which a closer look at the screen could use up.
  await sees(olga.locator(".dock"), "Interfere?");
  await picture(olga, "corner-chance");
  await olga
    .locator(".dock")
    .getByRole("button", { name: /attack/i })
    .click();
  await bob
    .locator(".match")
    .getByText(/interference/)
    .first()
    .waitFor();
  await picture(olga, "corner-attacked");
  expect(await Promise.all([playing, playOn(olga, 15_000)])).toEqual([[true, true], true]);
  await button(olga, "What it changed").waitFor();
  await look(olga, "corner-end");
  const [{ log }] = site.league("history", "--matches");
  const lines = fs.readFileSync(path.resolve(site.cwd, log), "utf8").trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ type: "answer", seat: "Cy", value: "attack" }),
  );
});

slow("an onlooker bets in secret, and is paid by the result", async () => {
  const site = await served(["weapons-battle"]);
  const olga = await joined(site.organiser, "Olga");
  const invitation = await invitationFrom(olga);
  const [ann, bob] = [await joined(invitation, "Ann"), await joined(invitation, "Bob")];
  for (const [name, player] of Object.entries({ Lan: "Ann", Mira: "Bob", Torvald: "Olga" }))
    site.fight("league", "join", name, "--player", player);
  const coins = () => site.league("standings").find(({ name }) => name === "Torvald").fields.coins;
  const before = coins();
  await withThird({ olga, ann, bob }, "Onlooker");
  const line = olga.locator(".dock .line").getByRole("textbox");
  await line.waitFor();
  await look(olga, "bet-asked");
  await line.fill("5 on Lan");
  await olga.locator(".dock .fault").waitFor();
  await look(olga, "bet-refused");
  await line.fill("93 on Lan");
  await olga.locator(".dock .fault").waitFor({ state: "detached" });
  await look(olga, "bet-typed");
  await button(olga, "Send").click();
  await sees(olga.locator(".dock"), /Waiting for/);
  await look(olga, "bet-placed");
  expect(await ann.locator(".match").textContent()).not.toContain("93");
  for (const page of [ann, bob]) await button(page, "Pass").click();
  await sees(ann, "Torvald stakes 93 GM on Lan.");
  await look(ann, "bet-shown");
  expect(await Promise.all([ann, bob].map((page) => playOn(page, 15_000)))).toEqual([true, true]);
  await button(olga, "What it changed").click();
  await look(olga, "bet-end");
  // The pot is the house's 80 and the stake, less a tenth of the stake for the gamesmaster.
  const [{ outcome }] = site.league("history", "--matches");
  expect(coins() - before).toBe(outcome.winner === "Lan" ? 80 - 9 : -93);
});

slow("a referee is called when time runs out, takes an answer back and settles the match", async () => {
  const { site, olga, ann, bob } = await community("hall.fight", ["Ada,Ann", "Bo,Bob"]);
  await Promise.all([olga, ann, bob].map((page) => visit(page, "#/")));
  await button(ann, "Challenge").click();
  await choose(ann, "Time for each answer", "30 seconds");
  await button(ann, "Post the challenge").click();
  await bob.getByRole("link", { name: /Ann's challenge/ }).click();
  await button(bob, /^Accept as/).click();
  await button(ann, "Start").click();
  await ann.locator(".dock .line").getByRole("textbox").fill("7");
  await button(ann, "Send").click();
  await olga.locator(".your-turn a").click({ timeout: 90_000 });
  await sees(olga, /Waiting for Bo/);
  await look(olga, "referee-called");
  await look(bob, "out-of-time");
  const act = async (does: RegExp, shot: string) => {
    await button(olga, "Match menu").click();
    await olga.getByText("The referee's acts").click();
    await look(olga, "referee-menu");
    await button(olga, does).click();
    await look(olga, shot);
  };
  await act(/^Take back/, "referee-undo");
  await inDialog(olga, "Do it").click();
  await sees(olga, /Waiting for Ada and Bo/);
  await act(/^Give up, or declare/, "referee-forfeit");
  await field(olga, "Name").selectOption("Bo");
  await inDialog(olga, "Do it").click();
  await button(bob, "What it changed").waitFor();
  await look(bob, "refereed");
  expect(site.league("history", "--matches")).toMatchObject([
    { outcome: { winner: "Ada", ending: "forfeit" } },
  ]);
});
