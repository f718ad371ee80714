// The browser app in Chromium: its size, how soon it can be played, and how soon it answers a tap.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { root } from "../bundle.js";
import { launchChromium } from "./support/chromium.js";
import { command, median, printTable, verdict, whole } from "./support/measure.js";

const OPENINGS = 7;
const TAPS = 20;
const SLOWDOWN = 4;
/** A quick tap. Without it, the work of the finger coming down would be counted after its lifting. */
const FINGER_DOWN_MS = 60;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "fight-bench-"));
const file = path.join(folder, "destiny.html");
const fight = (...args) => execFileSync(process.execPath, [command, ...args], { cwd: root });
fight("publish", "destiny", "--out", file);
const browser = await launchChromium();

/** Runs in the page. `painted(test)` gives the time of the first frame that is drawn after the test holds. */
function instrument() {
  window.painted = (test) =>
    new Promise((resolve, reject) => {
      setTimeout(
        () => reject(new Error(`The page never came to ${test}: ${document.body.innerText}`)),
        30_000,
      );
      const observer = new MutationObserver(() => {
        if (!test()) return;
        observer.disconnect();
        // A timer would wait behind the frames that follow.
        const afterFrame = () =>
          window.scheduler.postTask(() => performance.now(), { priority: "user-blocking" });
        requestAnimationFrame(() => resolve(afterFrame()));
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  window.ready = window.painted(() => document.querySelector(".start button"));
  addEventListener("pointerup", ({ timeStamp }) => (window.tapped = timeStamp), true);

  // Chromium slows only the page's own thread. So the time that a worker takes over a message is counted here.
  window.inWorker = 0;
  const timing = `{ let got; addEventListener("message", () => (got = performance.now()));
    const post = postMessage; postMessage = (data, moved) => post({ ...data, took: performance.now() - got }, moved); }`;
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [timing, ...parts] : parts, options);
    }
  };
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => (window.inWorker += data.took));
    }
  };
}

/** A new profile each time, so that nothing is cached. */
async function opened() {
  const context = await browser.newContext({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
  });
  await context.addInitScript(instrument);
  const page = await context.newPage();
  await page.goto(pathToFileURL(file).href, { waitUntil: "commit" });
  return { context, page, ms: await page.evaluate(() => window.ready) };
}

const [openings, checks] = [[], []];
for (let turn = 0; turn < OPENINGS; turn++) {
  const started = performance.now();
  fight("check", "rules/destiny.fight");
  checks.push(performance.now() - started);
  const { context, ms } = await opened();
  openings.push(ms);
  await context.close();
}

const { context, page } = await opened();
const session = await context.newCDPSession(page);
const slowTo = (rate) => session.send("Emulation.setCPUThrottlingRate", { rate });

/** From the finger lifting to the frames in which what each selector finds has changed. */
async function tap(target, ...selectors) {
  await target.tap({ trial: true });
  const { x, y, width, height } = await target.boundingBox();
  await page.evaluate((selectors) => {
    window.answers = selectors.map((selector) => {
      const found = () => Array.from(document.querySelectorAll(selector), (each) => each.textContent).join();
      const before = found();
      return window.painted(() => found() !== before).then((at) => [at - window.tapped, window.inWorker]);
    });
    window.inWorker = 0;
  }, selectors);
  await slowTo(SLOWDOWN);
  const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await sleep(FINGER_DOWN_MS);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const times = await page.evaluate(() => Promise.all(window.answers));
  await slowTo(1);
  return times.map(([ms, inWorker]) => ms + (SLOWDOWN - 1) * inWorker);
}

const [moves, outcomes, chips] = [[], [], []];
const chip = page.locator(".composer .chip[aria-pressed]:not(.ruled-out)", { hasText: "submission" });
const others = page.locator(".start button, .skip, .choice:not([aria-disabled]), .halves .primary");
while (moves.length < TAPS) {
  await page.locator(".composer .chip").or(others).first().waitFor();
  if (!(await page.locator(".composer .chip").count()) || (await others.count())) {
    await others
      .first()
      .tap({ timeout: 1000 })
      .catch(() => {});
    continue;
  }
  await page.getByRole("textbox").fill("Dropkick");
  // The chip is lit, and then put out again.
  if (await chip.count())
    for (let turn = 0; turn < 2; turn++) chips.push(...(await tap(chip, '.chip[aria-pressed="true"]')));
  const send = page.getByRole("button", { name: "Send" });
  const [move, outcome] = await tap(send, ".sent", "[role=log] > :last-child");
  moves.push(move);
  outcomes.push(outcome);
}
await browser.close();

const [players, studio] = [file, path.join(root, "dist/fight.html")].map(
  (each) => fs.statSync(each).size / 1e6,
);
fs.rmSync(folder, { recursive: true });
const ratio = median(openings) / median(checks);
const spread = (times) =>
  `${whole(median(times))} ms (nine in ten within ${whole(times.toSorted((a, b) => a - b)[Math.ceil(times.length * 0.9) - 1])} ms)`;
const tapRow = (what, times) => [
  `From a tap on ${what} to its answer, slowed ${SLOWDOWN} times`,
  spread(times),
  "100 ms",
  "50 ms",
  verdict(median(times) <= 100, median(times) <= 50),
];
printTable(
  ["Measure", "Result", "Must", "Aim", "Verdict"],
  [
    [
      "Destiny's published page",
      `${players.toFixed(2)} MB`,
      "1.5 MB",
      "1 MB",
      verdict(players <= 1.5, players <= 1),
    ],
    ["The studio", `${studio.toFixed(2)} MB`, "4 MB", "3 MB", verdict(studio <= 4, studio <= 3)],
    [
      "From opening that page to being able to play, against `fight check` of Destiny",
      `${ratio.toFixed(2)} times (${whole(median(openings))} ms and ${whole(median(checks))} ms)`,
      "2 times",
      "the same",
      verdict(ratio <= 2, ratio <= 1),
    ],
    tapRow("Send", moves),
    tapRow("a chip", chips),
    [
      "From that tap on Send until the dice and the bot have had their turn too",
      spread(outcomes),
      "",
      "",
      "",
    ],
  ],
);
