// The time from a keystroke to its diagnostics, through the built language server.
// Usage: node scripts/bench/editor.js [KEYSTROKES] [CHECKOUT]
// CHECKOUT is another built copy of fight, such as an earlier release. Its Destiny is measured too, on its own server.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "../bundle.js";
import { startServer } from "../language-client.js";
import { median, printTable, whole } from "./support/measure.js";
import { GAPS, placeInField, placeInRule, typeInto } from "./support/typing.js";

const KEYSTROKES = Number(process.argv[2] ?? 40);
const OTHER = process.argv[3];
const WARM_UP = 30;
/** Longer than the server waits for the next key. */
const QUIET_MS = 300;

/** The processor time of the server's main thread, which a busy machine does not stretch. Only Linux tells it. */
function busyMilliseconds(pid) {
  const file = `/proc/${pid}/schedstat`;
  return fs.existsSync(file) ? Number(fs.readFileSync(file, "utf8").split(" ")[0]) / 1e6 : NaN;
}

async function timed(server, act) {
  const [clock, busy] = [performance.now(), busyMilliseconds(server.pid)];
  const result = await act();
  return { result, clock: performance.now() - clock, busy: busyMilliseconds(server.pid) - busy };
}

async function untilIdle(server) {
  while ((await timed(server, () => sleep(QUIET_MS))).busy > 1);
}

async function measure(label, folder, name, size, { command, placeIn = placeInRule } = {}) {
  const server = await startServer(folder, {}, command);
  const start = placeIn(fs.readFileSync(path.join(folder, name), "utf8"));
  const error = (await server.open(name)).find(({ severity }) => severity === 1);
  if (error) throw new Error(`${name} has an error: ${error.message}`);
  const [keys, wholes, completions] = [[], [], []];
  while (keys.length < WARM_UP + KEYSTROKES) {
    for (const [key, gap] of GAPS.entries()) {
      keys.push(await timed(server, () => typeInto(server, name, start, key)));
      if (key < GAPS.length - 1) await sleep(gap);
    }
    wholes.push(keys.at(-1).busy + (await timed(server, () => untilIdle(server))).busy);
    completions.push((await timed(server, () => server.ask("completion", name, { position: start }))).clock);
  }
  await server.stop();
  const [clock, busy] = ["clock", "busy"].map((each) => median(keys.slice(WARM_UP).map((key) => key[each])));
  const times = [clock, busy, median(wholes), median(completions)].map((time) =>
    Number.isNaN(time) ? "" : `${time.toFixed(1)} ms`,
  );
  return { clock, busy, row: [label, whole(size), ...times] };
}

/** One topic of a made-up game. Copies differ only in their names, so ten times as many is ten times the work. */
const topic = (n) => `
setting goal_${n}: 1..20 = 8
kind Style_${n}: quick_${n}, strong_${n}
table bonus_${n}(total: number)
  | total     | bonus |
  | 6 or less | 0     |
  | else      | 2     |
extend character
  score_${n} = 0
question style_${n} "Which style?"
  one of Style_${n}
## One attempt, by the rules of topic ${n}.
rule attempt_${n}(f)
  let total = f rolls 2d6 + 1
  when ask style_${n} of f
    quick_${n}: say "{f} is quick, with {total}."
    strong_${n}: say "{f} is strong."
  if total >= goal_${n} and all(g in fighters: g.score_${n} < 10)
    f.score_${n} += bonus_${n}(total)
before match
  for f in fighters
    attempt_${n}(f)
example "Topic ${n}"
  Ada answers quick_${n}
  dice 4, 4
  play attempt_${n}(Ada)
  expect Ada.score_${n} is 2
`;

const linesOf = (...parts) => fs.readFileSync(path.join(...parts), "utf8").split("\n").length;

/** Nothing is saved, so the checkout's own files can be used. */
function measureDestiny(label, checkout, placeIn) {
  const rules = path.join(checkout, "rules");
  const size = fs
    .readdirSync(path.join(rules, "destiny"), { recursive: true })
    .filter((name) => name.endsWith(".fight"))
    .reduce((sum, name) => sum + linesOf(rules, "destiny", name), linesOf(rules, "destiny.fight"));
  const command = path.join(checkout, "dist", "fight.js");
  return measure(label, rules, "destiny/damage.fight", size, { command, placeIn });
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "fight-bench-"));
try {
  const inRule = await measureDestiny("Destiny Wrestling, in a rule", root);
  const inField = await measureDestiny("Destiny Wrestling, in a field", root, placeInField);
  const other = OTHER && (await measureDestiny("The other checkout's, in a rule", path.resolve(OTHER)));

  const times = [];
  for (const count of [50, 500]) {
    const name = `made-up-${count}.fight`;
    const head = 'game "Made up"\nendings points\nsample Ada\nsample Bo\nmatch\n  draw by points\n';
    fs.writeFileSync(
      path.join(folder, name),
      head + Array.from({ length: count }, (_, n) => topic(n)).join(""),
    );
    times.push(await measure(`One file of ${count} topics`, folder, name, linesOf(folder, name)));
  }
  printTable(
    [
      "Rules",
      "Lines",
      "Keystroke to diagnostics",
      "Processor time",
      "With the rest of the check",
      "Completion",
    ],
    [inRule, inField, ...(other ? [other] : []), ...times].map(({ row }) => row),
  );
  const ratio = (each) => (times[1][each] / times[0][each]).toFixed(1);
  const busy = Number.isNaN(inRule.busy) ? "" : ` (${ratio("busy")} times the processor time)`;
  console.log(`\nTen times the text takes ${ratio("clock")} times as long${busy}.`);
  const share = ({ clock }) => (clock / other.clock).toFixed(2);
  if (other)
    console.log(
      `Destiny takes ${share(inRule)} of the other checkout's time in a rule, and ${share(inField)} in a field.`,
    );
} finally {
  fs.rmSync(folder, { recursive: true, force: true });
}
