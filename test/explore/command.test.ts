import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { fight, folderWith } from "../support/fight.ts";
import { penalty } from "./games.ts";

test("it writes a plan that plays, a report, and never over somebody's rules", () => {
  const own = '# Ours.\nextends "penalty.fight"\n';
  const cwd = folderWith({ "penalty.fight": penalty, "own.fight": own });
  const run = (line) => fight(line.split(" "), { cwd });

  const { status, stdout } = run(
    "explore penalty.fight --out plans/found.fight --report page.html --json --threads 1",
  );
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    method: "solved",
    sides: [{ name: "Kicker" }, { name: "Keeper" }],
  });
  expect(fs.readFileSync(path.join(cwd, "page.html"), "utf8")).toContain(
    "With best play, Kicker scores 36.0%",
  );
  const { sides } = JSON.parse(
    run("sim plans/found.fight Found Keeper --strategy found,random --seed 1 --json").stdout,
  );
  expect(sides[0].share).toBeCloseTo((2 / 3) * (0.4 * 0.9 + 0.6 * 0.6), 1);

  expect(run("explore penalty.fight --out own.fight")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("rules of your own"),
  });
  expect(run("explore plans/found.fight --out plans/found.fight").stderr).toContain(
    "among the rules that are explored",
  );
  expect(fs.readFileSync(path.join(cwd, "own.fight"), "utf8")).toBe(own);
  expect(run("explore penalty.fight --against nobody").stderr).toContain(
    "There is no strategy called nobody.",
  );
});
