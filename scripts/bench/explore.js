// What `fight explore` finds with normal effort, and how long it takes. Each written plan is measured by `fight sim`, on a seed
// that the search never saw.
// Usage: node scripts/bench/explore.js [DESTINY SEEDS]
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { importFromTests } from "../import-from-tests.js";
import { command, median, printTable, runForJson, simulate, verdict, whole } from "./support/measure.js";

const SEEDS = Number(process.argv[2] ?? 5);
const BY_HAND_MATCHES = 4_000_000;
const MEASURED = 20_000;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "fight-bench-"));
const found = path.join(folder, "found.fight");
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const explore = (rules, seed, ...flags) =>
  runForJson(command, ["explore", rules, "--seed", seed, "--out", found, "--json", ...flags]);

/** The written plan's share of wins, and its score with a draw as half. */
async function measured(opponent, strategy) {
  const { sides, draws, matches } = await simulate(
    found,
    MEASURED,
    1,
    "Found",
    opponent,
    "--strategy",
    `found,${strategy}`,
  );
  return { wins: sides[0].share, score: sides[0].share + draws / matches / 2 };
}

async function processorSecondsByHand() {
  const script = fileURLToPath(new URL("peers/arena-by-hand.js", import.meta.url));
  return (await runForJson(script, [BY_HAND_MATCHES, 1])).busySeconds / BY_HAND_MATCHES;
}

const rows = [];
try {
  const { poker, penalty } = await importFromTests("explore/games.ts", folder);
  for (const [name, text, value] of [
    ["Kuhn's poker", poker, 35 / 72],
    ["A penalty kick", penalty, 0.36],
  ]) {
    fs.writeFileSync(path.join(folder, "small.fight"), text);
    const { sides, exploitability } = await explore(path.join(folder, "small.fight"), 1);
    const error = Math.abs(sides[0].share - value);
    rows.push([
      `${name}: error in the value; exploitability`,
      `${error.toFixed(6)}; ${exploitability.toFixed(6)}`,
      "0.001; 0.001",
      "",
      verdict(error <= 0.001 && exploitability <= 0.001),
    ]);
  }

  for (const [strategy, must, aim] of [
    ["headhunter", 90, 98],
    ["random", 78, 87],
  ]) {
    await explore("arena", 101, "--against", strategy);
    const score = 100 * (await measured("Blue", strategy)).score;
    rows.push([
      `Arena: the score against \`${strategy}\``,
      score.toFixed(1),
      must,
      aim,
      verdict(score >= must, score >= aim),
    ]);
  }

  const runs = [];
  for (let seed = 101; seed <= 100 + SEEDS; seed++) {
    const unit = await processorSecondsByHand();
    const { busySeconds, dominant, plans } = await explore("destiny", seed);
    const isSleeper = dominant && plans[0].name === "Winning by sleeper";
    runs.push({
      ...(await measured("Granite", "veteran")),
      units: busySeconds / unit,
      busySeconds,
      isSleeper,
    });
  }
  const wins = runs.map((run) => run.wins);
  const fourInFive = wins.toSorted((a, b) => b - a)[Math.ceil(0.8 * SEEDS) - 1];
  const [units, seconds] = ["units", "busySeconds"].map((key) => median(runs.map((run) => run[key])));
  const sleepers = runs.filter(({ isSleeper }) => isSleeper).length;
  rows.push(
    [
      "Destiny: wins against `veteran`, in four seeds of five",
      wins.map(percent).join(", "),
      "65%",
      "72%",
      verdict(fourInFive >= 0.65, fourInFive >= 0.72),
    ],
    ["Destiny: seeds in which it says that sleepers dominate", `${sleepers} of ${SEEDS}`, "", "", ""],
    [
      "Destiny: processor time, in hand-written arena matches",
      `${whole(units / 1e6)} million (${whole(seconds)} s)`,
      "600 million",
      "150 million",
      verdict(units <= 600e6, units <= 150e6),
    ],
  );
} finally {
  fs.rmSync(folder, { recursive: true });
}
printTable(["Measure", "Result", "Must", "Aim", "Verdict"], rows);
