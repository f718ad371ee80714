// Phones, each with a browser of its own, on a site that an installed copy of the package serves.
// FIGHT_SHOTS=FOLDER saves a picture of each screen that a test looks at.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { hasBrowser, sharedBrowser } from "../support/browser.ts";
import { folderWith } from "../support/fight.ts";
import { npm, tarballIn } from "../support/tarball.ts";
import { button, expectAccessible, PHONE } from "../web/support.ts";
import { hall } from "./support.ts";

let [project, program] = ["", ""];

/** Call it at the top of a test file. It installs the package for that file's tests. */
export function withInstalledCopy() {
  if (!hasBrowser) return;
  beforeAll(() => {
    project = fs.mkdtempSync(path.join(os.tmpdir(), "fight-"));
    fs.writeFileSync(path.join(project, "package.json"), "{}");
    npm(`install --no-audit --no-fund "${tarballIn(project)}"`, project);
    program = path.join(project, "node_modules", "fight", "dist", "fight.js");
  });
  afterAll(() => fs.rmSync(project, { recursive: true, force: true }));
}

/** `restart` kills it, and starts it again at the same address. `fight` runs a command beside it, which must succeed. */
export async function served(args: string[], { cwd = folderWith() } = {}) {
  let [child, errors] = [undefined, ""];
  const start = async (port: string) => {
    child = spawn(process.execPath, [program, "serve", ...args, "--port", port, "--json"], { cwd });
    child.stderr.on("data", (data) => (errors += data));
    return JSON.parse((await once(readline.createInterface(child.stdout), "line"))[0]);
  };
  const site = await start("0");
  onTestFinished(() => {
    child.kill("SIGKILL");
    expect(errors.replace(/.* exists, so .*\n/g, "")).toBe("");
  });
  const restart = async () => {
    child.kill("SIGKILL");
    await once(child, "exit");
    await start(new URL(site.url).port);
  };
  const fight = (...words: string[]) =>
    execFileSync(process.execPath, [program, ...words], { cwd, encoding: "utf8", stdio: "pipe" });
  const league = (...words: string[]) => JSON.parse(fight("league", ...words, "--json"));
  return { ...site, cwd, restart, fight, league };
}

/** The test fails if the page asks another host for anything, breaks its content policy or has an error. */
export async function phoneAt(address: string, options = {}) {
  const context = await (await sharedBrowser()).newContext({ ...PHONE, reducedMotion: "reduce", ...options });
  const faults: string[] = [];
  context.setDefaultTimeout(40_000);
  context.on("request", (request) => {
    if (!request.url().startsWith(new URL(address).origin) && !/^(blob|data):/.test(request.url()))
      faults.push(request.url());
  });
  // A refusal, and a line that is down, are the app's to handle.
  context.on("console", (message) => {
    if (message.type() === "error" && !/^(Failed to load resource|WebSocket connection)/.test(message.text()))
      faults.push(message.text());
  });
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

export async function joined(link: string, name: string, options = {}) {
  const page = await phoneAt(link, options);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join").click();
  await page.waitForURL(/#\/(you|organise)$/);
  return page;
}

export async function invitationFrom(organiser) {
  await button(organiser, "Invite players").click();
  const link = await organiser.getByRole("textbox", { name: "The link" }).inputValue();
  await button(organiser, "Close").click();
  return link;
}

export const inDialog = (page, name: string) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true });

export const sees = (page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

export async function picture(page, name: string) {
  if (process.env.FIGHT_SHOTS)
    await page.screenshot({ path: path.join(process.env.FIGHT_SHOTS, `${name}.png`) });
}

/** Fails if the screen is not accessible, or if anything on it has to be scrolled sideways. */
export async function look(page, name: string) {
  await picture(page, name);
  await expectAccessible(page);
  const scrolling = await page.evaluate(() =>
    [...document.querySelectorAll(".page *, dialog, dialog *")]
      .filter((each) => each.scrollWidth > each.clientWidth)
      .filter((each) => /auto|scroll/.test(getComputedStyle(each).overflowX))
      .map((each) => each.outerHTML.slice(0, 100)),
  );
  expect(scrolling, name).toEqual([]);
}

export const slow = (name: string, run: () => Promise<void>) =>
  test.runIf(hasBrowser)(name, { timeout: 600_000 }, run);

export const field = (page, label: string) => page.getByRole("dialog").getByLabel(label).first();
export const choose = (page, label: string, option: string) =>
  field(page, label).selectOption({ label: option });

/** Olga organises. Each row of the roster is "name,player", and then its `columns`. */
export async function community(game: string, roster: string[], columns = "") {
  const files = { "hall.fight": hall, "roster.csv": [`name,player${columns}`, ...roster].join("\n") };
  const site = await served([game], { cwd: folderWith(files) });
  const olga = await joined(site.organiser, "Olga");
  const [ann, bob] = await invitationFrom(olga).then((url) =>
    Promise.all([joined(url, "Ann"), joined(url, "Bob")]),
  );
  site.fight("league", "import", "roster.csv");
  await Promise.all([olga, ann, bob].map((page) => page.reload()));
  return { site, olga, ann, bob };
}
