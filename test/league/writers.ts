// Real processes that write to one real file, and the check that it is whole afterwards.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { allEvents, exportLeague, importLeague, type League } from "@fight/league";
import { readLogFile } from "@fight/storage";
import * as esbuild from "esbuild";
import { expect, onTestFinished } from "vitest";
import { look } from "../../packages/league/src/testing/support.ts";
import { root } from "../support/fight.ts";

const { outputFiles } = await esbuild.build({
  entryPoints: [path.join(root, "test/league/writer.ts")],
  bundle: true,
  format: "esm",
  platform: "node",
  external: ["libsql"],
  write: false,
});

/** `ended` gives what it reported as committed. */
export function startWriter(args: (string | number)[]) {
  const child = spawn(process.execPath, ["--input-type=module", "-", ...args.map(String)], { cwd: root });
  onTestFinished(() => void child.kill());
  child.stdin.end(outputFiles[0].text);
  let [output, errors] = ["", ""];
  child.stdout.on("data", (data) => (output += data));
  child.stderr.on("data", (data) => (errors += data));
  const ended = new Promise((resolve) => child.on("close", resolve)).then(() => {
    expect(errors).toBe("");
    return output.split("\n").slice(0, -1);
  });
  return {
    child,
    ended,
    writing: Promise.race([new Promise((resolve) => child.stdout.once("data", resolve)), ended]),
  };
}

/** Gives the number of matches that were fought to the end. */
export async function expectWhole(league: League, told: string[]) {
  expect(league.store.database.rows("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
  const entries = league.store.entries();
  const labels = entries.flatMap((entry) => (entry.kind === "match" ? entry.id : (entry.reason ?? [])));
  expect(new Set(labels).size, "doubled").toBe(labels.length);
  expect(
    told.filter((label) => !labels.includes(label)),
    "lost",
  ).toEqual([]);

  const won = entries.flatMap((entry) =>
    entry.kind === "match" && entry.outcome.result === "win" ? entry.id : [],
  );
  const folder = path.join(path.dirname(league.file), "matches");
  const finished = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => readLogFile(path.join(folder, name)))
    .filter((log) => log.entries.some(({ content }) => content.type === "answer"));
  expect(finished.map(({ header }) => header.content.id).sort()).toEqual(won.toSorted());
  const [ada, bo, cy, di] = ["Ada", "Bo", "Cy", "Di"].map((name) => look(league, name));
  expect([
    ada.wins + cy.wins,
    bo.losses + di.losses,
    ada.coins + cy.coins,
    look(league, "Ref", "player").fees,
  ]).toEqual([won.length, won.length, 200 + 10 * won.length, 3 * won.length]);

  const whole = ["open", "match", "pair", "match", "finish", "action"];
  for (const { name } of allEvents(league)) {
    const steps = league.store.eventEntries(name).filter(({ outcome }) => outcome?.result !== "abandoned");
    expect([whole.slice(0, 1), whole.slice(0, 3), whole]).toContainEqual(
      steps.map(({ step, kind }) => step ?? kind),
    );
  }

  const copy = await importLeague(`${league.file}.copy`, exportLeague(league), "export");
  expect(copy.store.snapshot()).toEqual(league.store.snapshot());
  copy.close();
  return won.length;
}
