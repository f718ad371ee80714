// A site under load, on loopback: Destiny matches at once, each with two players, three spectators and an answer every
// second, and then its memory as finished matches pile up. The matches come into play one by one over RAMP seconds. With 0,
// all of them begin in the same second, on a site that has not yet taken an answer.
// Usage: node scripts/bench/site.js [MATCHES [SECONDS [FINISHED [RAMP]]]]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { command, printTable, verdict, whole } from "./support/measure.js";

const [MATCHES = 200, SECONDS = 20, FINISHED = 200, RAMP = 10] = process.argv.slice(2).map(Number);
const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "fight-bench-"));
let site, url;

/** Gives the organiser's link, the first time. */
async function start() {
  site = spawn(process.execPath, [command, "serve", "--port", "0", "--json", ...(site ? [] : ["destiny"])], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const started = JSON.parse((await once(readline.createInterface(site.stdout), "line"))[0]);
  url = started.url;
  return started.organiser;
}

async function stop() {
  if (site.kill()) await once(site, "exit");
}

/** From `ps`, as megabytes and seconds of processor time. */
function usage() {
  const [kilobytes, time] = execFileSync("ps", ["-o", "rss=,time=", "-p", String(site.pid)], {
    encoding: "utf8",
  })
    .trim()
    .split(/\s+/);
  return {
    megabytes: kilobytes / 1000,
    seconds: time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0),
  };
}

async function call(person, name, input = {}) {
  const headers = { "content-type": "application/json", cookie: person.cookie ?? "" };
  const response = await fetch(`${url}/api/call/${name}`, {
    method: "POST",
    headers,
    body: JSON.stringify(input),
  });
  person.cookie = response.headers.get("set-cookie")?.split(";")[0] ?? person.cookie;
  const body = await response.json();
  // Everyone here joins from one address, which the site slows down.
  if (response.status === 429) return sleep(5_000).then(() => call(person, name, input));
  if (!response.ok) throw new Error(`${name}: ${body.message}`);
  return body;
}

let keys = 0;

async function watch(person, match) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/socket`, {
    headers: { cookie: person.cookie },
  });
  const line = { socket };
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    if (message.type === "hello") line.boot = message.boot;
    if (message.type === "view") line.view = message.view;
    socket.emit(`heard ${message.type}`, message);
  });
  line.send = (command) =>
    socket.send(
      JSON.stringify({ type: "send", key: `${line.boot}:${keys++}`, promptId: line.view.prompt.id, command }),
    );
  await once(socket, "heard hello");
  socket.send(JSON.stringify({ type: "watch", match }));
  await once(socket, "heard view");
  return line;
}

async function begin([first, second]) {
  const { challenge: id } = await call(first, "challenge.new", { as: first.character });
  await call(second, "challenge.join", { id, name: second.character, side: 1, role: "fighters" });
  return (await call(first, "challenge.start", { id })).match;
}

const MOVES = [
  "punch",
  "a big clothesline",
  "dropkick to the knee",
  "snap suplex",
  "elbow drop",
  "knife-edge chop",
  "DDT",
];

function answerTo({ isOffer, asks }) {
  const { question } = asks[0];
  if (isOffer) return { type: "answer", value: null };
  return question.isForm
    ? { type: "line", text: MOVES[keys % MOVES.length] }
    : { type: "answer", value: question.fields[0].options[0].value };
}

/** Gives each answer's wait for the opponent's view, in milliseconds. All matches are in play from second 0. */
async function play(lines, number) {
  const waits = [];
  const first = performance.now() + 1000 * (RAMP + Math.random());
  for (let second = Math.floor((RAMP * number) / MATCHES) - RAMP; second < SECONDS; second++) {
    await sleep(first + 1000 * second - performance.now());
    const seat = lines.findIndex(({ view }) => view.prompt?.asks?.some(({ hasAnswered }) => !hasAnswered));
    if (seat < 0) continue;
    const [sent, [own, other]] = [performance.now(), [lines[seat].socket, lines[1 - seat].socket]];
    const seen = once(other, "heard view").then(() => waits.push({ second, ms: performance.now() - sent }));
    lines[seat].send(answerTo(lines[seat].view.prompt));
    const [{ result }] = await once(own, "heard reply");
    if (result.verdict !== "taken") throw new Error(result.reason);
    await seen;
  }
  return waits;
}

async function forfeit(line) {
  const settled = once(line.socket, "heard settled");
  if (line.view.prompt) line.send({ type: "forfeit" });
  if (line.view.prompt) await settled;
}

try {
  const [host, organiser] = [{}, await start()];
  await call(host, "link.use", { token: organiser.split("/").at(-1), name: "Host" });
  const token = (await call(host, "link.new")).url.split("/").at(-1);
  const people = Array.from({ length: 2 * MATCHES }, (_, number) => ({
    name: `Player ${number}`,
    character: `Wrestler ${number}`,
  }));
  for (const person of people) await call(person, "link.use", { token, name: person.name });
  fs.writeFileSync(
    path.join(cwd, "roster.csv"),
    [
      "name,player,damage,endurance",
      ...people.map(({ name, character }) => `${character},${name},5,25`),
    ].join("\n"),
  );
  execFileSync(process.execPath, [command, "league", "import", "roster.csv"], { cwd });
  const pairs = Array.from({ length: MATCHES }, (_, number) => people.slice(2 * number, 2 * number + 2));

  const tables = [];
  for (const [number, pair] of pairs.entries()) {
    const match = await begin(pair);
    const spectators = [2, 3, 4].map((step) => people[(2 * number + step) % people.length]);
    tables.push(await Promise.all([...pair, ...spectators].map((person) => watch(person, match))));
  }
  const before = usage();
  const all = (await Promise.all(tables.map((lines, number) => play(lines.slice(0, 2), number))))
    .flat()
    .sort((a, b) => a.ms - b.ms);
  const waits = all.filter(({ second }) => second >= 0);
  const loaded = usage();
  for (const lines of tables) {
    await forfeit(lines[0]);
    for (const { socket } of lines) socket.terminate();
  }

  // What the load left in memory would hide any growth, so this part has a site of its own.
  await stop();
  await start();
  let finished = 0;
  const memoryAfter = async (count) => {
    for (; finished < count; finished++) {
      const pair = pairs[finished % MATCHES];
      const line = await watch(pair[0], await begin(pair));
      await forfeit(line);
      line.socket.terminate();
    }
    return usage().megabytes;
  };
  const [first, later] = FINISHED > 0 ? [await memoryAfter(FINISHED), await memoryAfter(10 * FINISHED)] : [];

  const at = (share) => waits[Math.ceil(share * waits.length) - 1].ms;
  printTable(
    ["Measure", "Found", ""],
    [
      [
        "Matches at once",
        `${whole(MATCHES)}, with ${whole(waits.length)} answers in ${SECONDS} s`,
        verdict(MATCHES >= 200, MATCHES >= 1_000),
      ],
      [
        "From an answer to the opponent's view",
        `median ${whole(at(0.5))} ms, 99th percentile ${whole(at(0.99))} ms`,
        verdict(at(0.99) <= 250, at(0.99) <= 50),
      ],
      ["The slowest answer of all, the ramp included", `${whole(all.at(-1).ms)} ms`, ""],
      [
        "Processor time for an answer",
        `${((1000 * (loaded.seconds - before.seconds)) / all.length).toFixed(1)} ms`,
        "",
      ],
      ["Memory at that load", `${whole(loaded.megabytes)} MB`, ""],
      ...(first
        ? [
            [
              `Memory after ${whole(FINISHED)} and ${whole(10 * FINISHED)} finished matches`,
              `${whole(first)} MB and ${whole(later)} MB, ${(later / first).toFixed(2)} times`,
              verdict(later / first <= 1.2, later <= first),
            ],
          ]
        : []),
    ],
  );
} finally {
  await stop();
  fs.rmSync(cwd, { recursive: true, force: true });
}
