// Drives the built page in Chromium, from a file, with no network.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { sharedBrowser } from "../support/browser.ts";
import { fight, folderWith, root } from "../support/fight.ts";

export { hasBrowser } from "../support/browser.ts";

export const studioFile = path.join(root, "dist", "fight.html");
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

interface Options extends BrowserContextOptions {
  file?: string;
  /** Runs in the page before the app does. */
  before?: () => void;
}

/**
 * Opens the page at an address such as "#/arena/play", with storage of its own. The test fails if the page asks
 * for anything, or reports an error.
 */
export async function openApp(address = "", { file = studioFile, before, ...options }: Options = {}) {
  const context = await (
    await sharedBrowser()
  ).newContext({ ...DESKTOP, reducedMotion: "reduce", ...options });
  const faults: string[] = [];
  const url = pathToFileURL(file).href;
  context.setDefaultTimeout(25_000);
  context.on("request", (request) => {
    if (!request.url().startsWith(url) && !/^(blob|data):/.test(request.url()))
      faults.push(`The page asked for ${request.url()}`);
  });
  context.on("console", (message) => void (message.type() === "error" && faults.push(message.text())));
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  if (before) await context.addInitScript(before);
  return openTab(context, url + address);
}

/** Another tab that shares a page's storage: `openTab(page.context(), page.url())`. */
export async function openTab(context: BrowserContext, url: string) {
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

const axe = createRequire(path.join(root, "packages/web/")).resolve("axe-core/axe.min.js");

/** Fails on a serious finding of axe, or if anything sticks out at the side. It takes about a second. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(fs.readFileSync(axe, "utf8"));
  const findings = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
    const tooWide = [document.documentElement, document.querySelector("main")].filter(
      (element) => element.scrollWidth > element.clientWidth,
    );
    return [
      ...violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
        ),
      ...tooWide.map(({ tagName }) => `${tagName} is wider than the screen`),
    ];
  });
  expect(findings).toEqual([]);
}

/** The file that `act` makes the page download. */
export async function downloaded(page: Page, act: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const bytes = fs.readFileSync(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}

/** Gives these files to the chooser that `act` opens. */
export async function upload(
  page: Page,
  act: () => Promise<unknown>,
  files: Record<string, string | Uint8Array>,
) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), act()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });

/** Goes to another address of the same page. */
export const visit = (page: Page, address: string) =>
  page.evaluate((hash) => (location.hash = hash), address);

/** Writes the players' page of a bundled game, or of game.fight among these files, and gives its path. */
export function published(rules: string | Record<string, string>) {
  const cwd = folderWith(typeof rules === "string" ? {} : rules);
  const result = fight(["publish", typeof rules === "string" ? rules : "game.fight", "--out", "game.html"], {
    cwd,
  });
  expect(result).toMatchObject({ status: 0, stderr: "" });
  return path.join(cwd, "game.html");
}

/**
 * Plays on with the screen's own controls, picking among them by a seeded sequence, until the match is over or
 * `most` taps have changed it. It runs in the page, because a round trip for each tap would cost most of the time.
 */
export function playOn(page: Page, most = 3000) {
  return page.evaluate(async (most) => {
    let state = 1;
    const pick = (list) => list[(state = (state * 48_271) % 2_147_483_647) % list.length];
    const all = (selector) => [...document.querySelectorAll(selector)];
    const named = (pattern) => all(".match button").filter((each) => pattern.test(each.textContent.trim()));
    const shown = () => document.querySelector(".match")?.innerHTML;
    const tap = async (element, waitMs = 20_000) => {
      const [before, started] = [shown(), Date.now()];
      element.click();
      while (shown() === before && Date.now() - started < waitMs)
        await new Promise((done) => setTimeout(done, 2));
    };
    for (let taps = 0; taps < most; taps++) {
      if (
        named(/^(Rematch|New match|Keep )/).some((each) => each.matches(".button")) ||
        all(".dock .keepsakes")[0]
      )
        return true;
      const [stuck] = all(".dock .notice.bad");
      if (stuck) throw new Error(stuck.textContent);
      const plain = [...named(/^(I am |Continue$|Pass$|Let it go$)/), ...all(".choice:not([aria-disabled])")];
      const [send] = all('.dock [aria-label="Send"]');
      if (plain.length > 0 && (!send || pick([true, false]))) await tap(pick(plain));
      else if (!send) await new Promise((done) => setTimeout(done, 10));
      else {
        const chips = all('.dock .chip[aria-pressed]:not(.ruled-out), .stepper [aria-label="More"]:enabled');
        const lit = all('.dock .chip[aria-pressed="true"]');
        const isRefused = all(".dock .fault").length > 0;
        if (chips.length > 0 && (isRefused || pick([true, false])))
          await tap(pick(isRefused && lit.length > 1 ? lit : chips), 300);
        if (send.isConnected) await tap(send, isRefused ? 300 : undefined);
      }
    }
    return false;
  }, most);
}

/** Downloads the log of the match on the screen, and gives it with what `fight verify --json` says of it. */
export async function verified(page: Page) {
  await button(page, "Match menu").click();
  const { text } = await downloaded(page, () =>
    page.getByRole("dialog").getByRole("button", { name: "Download the log" }).click(),
  );
  await button(page, "Close").click();
  const { stdout } = fight(["verify", "match.jsonl", "--json"], { cwd: folderWith({ "match.jsonl": text }) });
  return { log: text, ...JSON.parse(stdout) };
}
