// The studio in Chromium: from a keystroke in Destiny to its diagnostics, and from a tap in Tune to its answer.
// Usage: node scripts/bench/studio.js [CHECKOUT]
// The keystrokes take turns with the same ones sent to a language server under Node: that of CHECKOUT, another built
// copy of fight such as an earlier release, or else this one's.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { root } from "../bundle.js";
import { startServer } from "../language-client.js";
import { launchChromium } from "./support/chromium.js";
import { median, printTable, verdict, whole } from "./support/measure.js";
import { GAPS, placeInField, placeInRule, typeInto } from "./support/typing.js";

const OTHER = process.argv[2] && path.resolve(process.argv[2]);
const [WARM_UP, KEYSTROKES, TAPS, SLOWDOWN] = [30, 40, 20, 4];
const BETWEEN_TAPS = 200;
const FILE = "destiny/damage.fight";

/** Runs in the page. Its times count from the last key or tap. */
function instrument() {
  for (const type of ["keydown", "pointerup"])
    addEventListener(type, ({ timeStamp }) => (window.acted = timeStamp), true);
  const since = () => performance.now() - window.acted;
  /** Until the first frame that shows a change in `read`. */
  window.changeIn = (read) =>
    new Promise((resolve) => {
      const before = read();
      const look = () =>
        read() === before ? requestAnimationFrame(look) : setTimeout(() => resolve(since()));
      look();
    });
  /** Until the editor has put its underline into the page or taken it out, and until the frame that shows that. */
  window.underlining = () =>
    new Promise((resolve) => {
      const isUnderlined = () => !!document.querySelector(".cm-lintRange-error");
      const before = isUnderlined();
      const observer = new MutationObserver(() => {
        if (isUnderlined() === before) return;
        observer.disconnect();
        const placed = since();
        requestAnimationFrame(() => setTimeout(() => resolve({ placed, drawn: since() })));
      });
      observer.observe(document.querySelector(".cm-content"), { subtree: true, childList: true });
    });
}

const browser = await launchChromium();
async function opened(address, options) {
  const page = await browser.newPage(options);
  await page.addInitScript(instrument);
  await page.goto(pathToFileURL(path.join(root, "dist/fight.html")).href + address);
  return page;
}

const page = await opened("#/destiny/write");
await page.getByRole("button", { name: "Edit a copy" }).click();
await page.getByRole("button", { name: "Redo" }).waitFor();
await page.getByRole("button", { name: /^Files/ }).click();
await page.getByRole("button", { name: FILE, exact: true }).click();
await page.getByRole("textbox", { name: `The rules in ${FILE}` }).focus();
await page.getByText("No problems").waitFor();
await page.locator(".match").waitFor();

const rules = path.join(OTHER ?? root, "rules");
const server = await startServer(rules, {}, OTHER && path.join(OTHER, "dist/fight.js"));
await server.open(FILE);
const start = placeInRule(fs.readFileSync(path.join(rules, FILE), "utf8"));

async function burstInStudio(placeIn, times) {
  const { line, character } = placeIn(fs.readFileSync(path.join(root, "rules", FILE), "utf8"));
  await page.keyboard.press("Control+Alt+g");
  await page.locator(".cm-panel input").fill(`${line + 1}:${character}`);
  await page.keyboard.press("Enter");
  await sleep(GAPS[0]);
  for (const [key, gap] of GAPS.entries()) {
    await page.evaluate(() => void (window.answered = window.underlining()));
    await page.keyboard.press(key % 2 === 0 ? "q" : "Backspace");
    times.push(await page.evaluate(() => window.answered));
    await sleep(gap);
  }
  // The match beside the editor is played again in this pause.
  await sleep(1000);
}

const [inRule, inField, underNode] = [[], [], []];
// They take turns, so that all meet the same load on the machine.
while (underNode.length < WARM_UP + KEYSTROKES) {
  await burstInStudio(placeInRule, inRule);
  await burstInStudio(placeInField, inField);
  for (const [key, gap] of GAPS.entries()) {
    const started = performance.now();
    await typeInto(server, FILE, start, key);
    underNode.push(performance.now() - started);
    await sleep(gap);
  }
}
await Promise.all([server.stop(), page.close()]);

const phone = await opened("#/destiny/tune", { viewport: { width: 360, height: 740 }, hasTouch: true });
const raise = phone.getByRole("button", { name: /^Raise / }).nth(2);
await raise.tap({ trial: true });
const { x, y } = await raise.boundingBox();
await (await phone.context().newCDPSession(phone)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
const taps = [];
while (taps.length < TAPS) {
  await phone.evaluate(() => {
    window.answered = window.changeIn(() => document.querySelectorAll(".nudge input")[2].value);
  });
  await phone.touchscreen.tap(x + 20, y + 20);
  taps.push(await phone.evaluate(() => window.answered));
  await sleep(BETWEEN_TAPS);
}
await browser.close();

const [theirs, tap] = [median(underNode.slice(WARM_UP)), median(taps)];
function keyRow(where, times) {
  const [placed, drawn] = ["placed", "drawn"].map((end) =>
    median(times.slice(WARM_UP).map((key) => key[end])),
  );
  const ratio = placed / theirs;
  return [
    `From a keystroke in ${where} to its underline, against ${OTHER ? "the other copy's" : "this"} language server alone`,
    `${ratio.toFixed(2)} times (${whole(placed)} ms and ${whole(theirs)} ms), drawn at ${whole(drawn)} ms`,
    ...(OTHER ? ["a third", "a sixth", verdict(ratio <= 1 / 3, ratio <= 1 / 6)] : ["", "", ""]),
  ];
}
printTable(
  ["Measure", "Result", "Must", "Aim", "Verdict"],
  [
    keyRow("a rule", inRule),
    keyRow("a field", inField),
    [
      `From a tap on + in Tune to the new number, slowed ${SLOWDOWN} times`,
      `${whole(tap)} ms`,
      "100 ms",
      "50 ms",
      verdict(tap <= 100, tap <= 50),
    ],
  ],
);
