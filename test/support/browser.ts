import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { onTestFinished } from "vitest";
import { programs } from "./programs.ts";

const executablePath = programs.Chromium;

export const hasBrowser = !!executablePath;

const unwantedFeatures = [
  // For each new window, Chromium draws its address bar's menus and starts a spare process, which costs as much as our page.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "SpareRendererForSitePerProcess",
  // Our list replaces Playwright's, so here are those of its own that it needs to drive a page.
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "MediaRouter",
  "OptimizationHints",
  "PaintHolding",
  "ThirdPartyStoragePartitioning",
];

export const launchBrowser = () =>
  chromium.launch({
    executablePath,
    args: [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      `--disable-features=${unwantedFeatures.join()}`,
    ],
  });

let shared: Promise<Browser> | undefined;

/** Starting a browser costs more than most tests do, so those of one worker share it. It ends when the worker does. */
export const sharedBrowser = () => (shared ??= launchBrowser());

/** Opens a file in a browser with no network. `requests` holds all that the page asked for besides itself. */
export async function inBrowser(file: string) {
  const page = await (await sharedBrowser()).newPage();
  onTestFinished(() => page.close());
  const [url, requests] = [pathToFileURL(file).href, [] as string[]];
  page.on("request", (request) => request.url() !== url && requests.push(request.url()));
  await page.goto(url);
  return { page, requests };
}
