// What an organiser does on the site, in real browsers at the size of a phone.
import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { button, downloaded, link, upload, visit } from "../web/support.ts";
import { choose, community, field, inDialog, look, sees, slow, withInstalledCopy } from "./browsers.ts";
import { hall } from "./support.ts";

withInstalledCopy();

/** Sends the open form, and closes it once it has said what it did. */
async function send(page, submit: string, said: string | RegExp, shot?: string) {
  if (shot) await look(page, shot);
  await inDialog(page, submit).click();
  await sees(page.getByRole("dialog"), said);
  if (shot) await look(page, `${shot}-done`);
  await inDialog(page, "Done").click();
}

async function pickSides(page, names: string[]) {
  for (const [side, name] of names.entries())
    await field(page, `Add to side ${side + 1}`).selectOption(JSON.stringify(["fighters", name]));
}

const HALL = ["Ada,Ann", "Bo,Bob", "Cy,Olga", "Di,Dan"];

slow("an organiser books a card, changes it, marks a no-show and hears appeals", async () => {
  const { site, olga, bob } = await community("hall.fight", HALL);
  await button(olga, "New event").click();
  await field(olga, "Name").fill("Friday Night");
  await choose(olga, "Format", "A show, with a card of matches");
  await look(olga, "card-new");
  await button(olga, "Start it").click();
  await sees(olga, "Nothing is booked yet");
  await look(olga, "card-empty");
  for (const [number, names] of [
    ["Ada", "Bo"],
    ["Cy", "Di"],
    ["Ada", "Di"],
    ["Bo", "Cy"],
  ].entries()) {
    await button(olga, "Book a match").click();
    await pickSides(olga, names);
    await send(olga, "Book it", `match ${number + 1} is booked`, number === 1 ? "card-book" : undefined);
  }
  await button(olga, "Book a match").click();
  await pickSides(olga, ["Bo", "Di"]);
  await choose(olga, "In place of", "3. Ada v Di");
  await send(olga, "Book it", "becomes Bo v Di");
  await button(olga, "Take a match off").click();
  await choose(olga, "Which", "4. Bo v Cy");
  await send(olga, "Take a match off", "is taken off the card", "card-unbook");

  await button(olga, "No-show").click();
  await inDialog(olga, "No-show").click();
  await sees(olga, "Say who did not turn up.");
  await look(olga, "no-show-refused");
  await inDialog(olga, "Di").click();
  await olga.getByText("Say who did not turn up.").waitFor({ state: "detached" });
  await choose(olga, "For which match", "2. Cy v Di");
  await send(olga, "No-show", "Di did not turn up for match 2", "no-show");
  await button(olga, "Enter a result").click();
  await choose(olga, "Match", "1. Ada v Bo");
  await choose(olga, "Winner", "Ada");
  await choose(olga, "Ending", "points");
  await send(olga, "Enter a result", "Played elsewhere", "card-result");
  await sees(olga, "2 of 3 matches decided");
  await look(olga, "card-tools");
  expect(site.league("event", "show", "Friday Night").matches).toMatchObject([
    { sides: ["Ada", "Bo"], winner: "Ada" },
    { winner: "Cy", result: "walkover" },
    { sides: ["Bo", "Di"], state: "ready" },
  ]);

  await visit(bob, "#/event/Friday%20Night");
  await sees(bob, "2 of 3 matches decided");
  await look(bob, "card");
  await link(bob, "Ada, by points").click();
  const appeal = async (text: string) => {
    await button(bob, "Appeal").click();
    await field(bob, "What was wrong?").fill(text);
    await look(bob, "appeal");
    await inDialog(bob, "Appeal").click();
    await visit(olga, "#/organise");
    await sees(olga, text);
  };
  await appeal("I was tired.");
  await look(olga, "appeals");
  await button(olga, "Dismiss").click();
  await look(olga, "dismiss");
  await inDialog(olga, "Dismiss it").click();
  await olga.getByText("I was tired.").waitFor({ state: "detached" });
  await sees(bob, "Your appeal was dismissed");
  await look(bob, "dismissed");
  await appeal("The result was entered the wrong way round.");
  await olga.getByRole("link", { name: /wrong way round/ }).click();
  await button(olga, "Overturn").waitFor();
  await sees(olga, "wrong way round");
  await look(olga, "appealed");
  await button(olga, "Overturn").click();
  await choose(olga, "The winner becomes", "Bo");
  await field(olga, "Why").fill("So it was.");
  await send(olga, "Overturn", "So it was.", "overturn");
  await sees(bob, "So it was.");
  await look(bob, "overturned");
  expect(site.league("standings")[0]).toMatchObject({ name: "Bo", wins: 1, losses: 0 });
});

slow("an organiser gives roles, corrects the league, changes its rules and takes a backup", async () => {
  const { site, olga, ann, bob } = await community("hall.fight", HALL);
  const setRole = async (name: string, role: string) => {
    await olga.getByRole("listitem").filter({ hasText: name }).getByRole("button", { name: "Role" }).click();
    await choose(olga, "Role", role);
    await look(olga, `role-${name}`);
    await inDialog(olga, "Save").click();
  };
  await setRole("Olga", "Player");
  await sees(olga.getByRole("dialog"), "only organiser");
  await look(olga, "role-refused");
  await button(olga, "Close").click();
  await visit(ann, "#/");
  await setRole("Ann", "Referee");
  await sees(ann, "Ann, referee");
  await setRole("Bob", "Removed from the site");
  await sees(bob, "You are a visitor");
  await look(olga, "members");

  await button(olga, "Correct a field").click();
  await choose(olga, "Character", "Ada");
  await choose(olga, "Field", "Coins");
  await field(olga, "New value").fill("lots");
  await field(olga, "Why").fill("A prize.");
  await inDialog(olga, "Correct it").click();
  await olga.getByRole("dialog").getByRole("alert").waitFor();
  await look(olga, "correct-refused");
  await field(olga, "New value").fill("42");
  await send(olga, "Correct it", /coins 10 → 42/, "correct");

  await visit(olga, "#/character/Di");
  await button(olga, "Hand over").click();
  await choose(olga, "To", "Ann");
  await send(olga, "Hand over", "Ann", "hand-over");
  await button(olga, "Rename").click();
  await field(olga, "New name").fill("Dee");
  await inDialog(olga, "Rename").click();
  await olga.getByRole("heading", { name: "Dee", level: 1 }).waitFor();
  await button(olga, "Retire").click();
  await send(olga, "Retire", /retire/, "retire");
  await button(olga, "Bring back").click();
  await send(olga, "Bring back", "comes out of retirement");
  await look(olga, "character-tools");

  await visit(olga, "#/new-rules");
  await button(olga, "Read the site's own files again").click();
  await sees(olga, "has these rules already");
  await look(olga, "rules-same");
  const offer = (text: string) =>
    upload(olga, () => button(olga, "Choose rules files, or a zip").click(), { "hall.fight": text });
  await offer(hall.replace("f.coins += 5", "f.coin += 5"));
  await sees(olga, /hall.fight, line \d+: .*Did you mean/);
  await look(olga, "rules-faulty");
  await offer(hall.replaceAll("coins", "gold"));
  await sees(olga, /do not keep coins.*under Rename/);
  await look(olga, "rules-misfit");
  await olga.getByLabel("Rename").fill("coins = gold");
  await button(olga, "Try again").click();
  await button(olga, "Use these rules").scrollIntoViewIfNeeded();
  await look(olga, "rules-plan");
  await button(olga, "Use these rules").click();
  await sees(olga, "in force");

  const backup = await downloaded(olga, () => button(olga, "Download a backup").click());
  await look(olga, "backup");
  fs.writeFileSync(path.join(site.cwd, backup.name), backup.bytes);
  site.fight("league", "import", backup.name, "--file", "restored.db");
  const restored = site.league("standings", "--file", "restored.db");
  expect(restored).toEqual(site.league("standings"));
  expect(restored).toMatchObject([
    { name: "Ada", fields: { gold: 42 } },
    {},
    {},
    { name: "Dee", player: "Ann" },
  ]);
});

slow("standings and brackets fit a phone, with long names and many rounds", async () => {
  const names = [
    "The Magnificent Thunderbolt Kid",
    "W".repeat(30),
    ..."ABCDEFGHIJ".split("").map((each) => `Fighter ${each}`),
  ];
  const { site, ann } = await community(
    "destiny",
    names.map((name, number) => `${name},Player ${number},5,25`),
    ",damage,endurance",
  );
  for (const [event, format] of Object.entries({
    Cup: "knockout",
    Double: "double-knockout",
    Open: "swiss",
  })) {
    site.fight("league", "event", "new", event, ...names, "--format", format);
    const { sides } = site.league("event", "show", event).matches.find(({ state }) => state === "ready");
    site.fight("league", "record", ...sides, "--winner", sides[0], "--ending", "pinfall", "--event", event);
  }
  for (const [address, text, part] of [
    ["standings", "Rating"],
    ["events", "Swiss"],
    ["event/Cup", "The bracket", "figure"],
    ["event/Double", "The losers' bracket", "figure >> nth=1"],
    ["event/Open", "Ties go by", ".names-table"],
    [`character/${names[0]}`, "Head to head"],
  ]) {
    await visit(ann, `#/${address}`);
    await sees(ann, text);
    if (part)
      await ann
        .locator(part)
        .first()
        .evaluate((element) => element.scrollIntoView());
    await look(ann, `fit-${address.replace("/", "-")}`);
  }
  await visit(ann, "#/event/Cup");
  await expect.poll(() => ann.locator("figure svg:visible title").count()).toBe(names.length - 1);
  await ann.setViewportSize({ width: 1280, height: 800 });
  await ann.locator("figure .when-wide").scrollIntoViewIfNeeded();
  await look(ann, "wide-bracket");
  await visit(ann, "#/standings");
  await ann.getByRole("columnheader", { name: "Player" }).waitFor();
  await look(ann, "wide-standings");
});
