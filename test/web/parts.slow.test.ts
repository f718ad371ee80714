// Characters and Check, in a real browser and against the command line.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { fight, folderWith } from "../support/fight.ts";
import { saved } from "./studio.ts";
import { button, downloaded, expectAccessible, hasBrowser, link, openApp, PHONE, upload } from "./support.ts";

describe.skipIf(!hasBrowser)("the players' parts", () => {
  test("a character is made by the game's own rules, edited with faults shown, and goes both ways as a sheet", async () => {
    const page = await openApp("#/destiny/characters/new", PHONE);
    await page.getByLabel("Name").fill("Zoë");
    await button(page, "Begin").click();
    await button(page, /^Wrestler/).click();
    await page.getByRole("textbox").fill("12");
    await page.keyboard.press("Enter");
    await button(page, "Keep Zoë").click();

    await link(page, "Edit Zoë").click();
    await page.getByLabel("Damage").fill("lots");
    await page.getByRole("alert").getByText("number").waitFor();
    await page.getByLabel("Damage").fill("20");
    await page.getByRole("status").getByText("30").waitFor();
    await page.reload();
    await page.getByLabel("Endurance").fill("10");
    await button(page, "Save").click();
    const { name, text } = await downloaded(page, () => button(page, "Download Zoë's sheet").click());
    expect(text).toMatch(/damage: 20\nendurance: 10/);
    const cwd = folderWith({ [name]: text });
    expect(fight(["play", "destiny", name, "--auto", "--seed", "1"], { cwd }).stdout).toContain("Zoë vs");

    fight(["create", "destiny", "--name", "Kai", "--auto", "--seed", "1"], { cwd });
    const sheets = {
      "kai.yaml": Buffer.from(
        `\ufeff${fs.readFileSync(path.join(cwd, "kai.yaml"), "utf8")}bio: Born in a storm\n`,
        "utf16le",
      ),
      "bad.yaml": "name: Max\ndamage: much\nendurance: 3\n",
    };
    await upload(page, () => button(page, "Open sheets").click(), sheets);
    await page.getByRole("heading", { name: "Kai" }).waitFor();
    await page.getByRole("alert").getByText("bad.yaml:2:").waitFor();
    await expectAccessible(page);
    await link(page, "Edit Kai").click();
    await button(page, "Save").click();
    await page.getByText("Born in a storm").waitFor();
    await button(page, "Delete Kai").click();
    await button(page, "Undo").click();
    await saved(page);
    await page.reload();
    await page.getByRole("heading", { name: "Kai" }).waitFor();
  });

  test("a log of the command line is verified, replayed and played on, and a changed or wrong file is refused", async () => {
    const cwd = folderWith();
    fight(["play", "arena", "--auto", "--seed", "3", "--save", "over.jsonl"], { cwd });
    fight(["play", "arena", "--save", "open.jsonl"], { cwd });
    const [over, open] = ["over", "open"].map((name) =>
      fs.readFileSync(path.join(cwd, `${name}.jsonl`), "utf8"),
    );
    const { outcome, receipt } = JSON.parse(fight(["verify", "over.jsonl", "--json"], { cwd }).stdout);
    const page = await openApp("#/arena/check");
    const give = (files) => upload(page, () => button(page, /^Open a/).click(), files);

    await give({ "photo.png": new Uint8Array([137, 80, 78, 71, 0, 1, 2]) });
    await page.getByRole("alert").getByText("photo.png does not hold.").waitFor();
    await give({ "changed.jsonl": over.replace('"faces":[466]', '"faces":[999]') });
    await page.getByRole("alert").getByText("Line 2:").waitFor();
    await give({ "over.jsonl": over.replaceAll("\n", "\r\n") });
    await page.getByLabel("A receipt that you kept").fill(receipt);
    await page.keyboard.press("Enter");
    await page.getByText("the whole log is as it was then").waitFor();
    expect(await page.getByText("other rules").count()).toBe(0);
    await expectAccessible(page);
    await link(page, "Watch it").click();
    expect(await page.locator(".said.result").textContent()).toContain(outcome.winner);
    await page.goBack();

    await give({ "open.jsonl": open });
    await button(page, "Play on").click();
    await button(page, /^Ghost/).click();
    await page.getByText("Red uses ghost").waitFor();
  });
});
