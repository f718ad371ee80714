// Usage: node scripts/compare-compiler.js [PROGRAMS] [FIRST SEED]
// Plays generated programs with generated code and with the interpreter, and prints each difference.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import vm from "node:vm";
import { importFromTests } from "./import-from-tests.js";

const BETWEEN_REPORTS = 500;

const [count = 100_000, first = 1] = process.argv.slice(2).map(Number);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "fight-compare-"));
const { compareGenerated } = await importFromTests("compiler/generated.ts", folder);
fs.rmSync(folder, { recursive: true });

/** A generated program can loop for hours within the language's limits. Gives nothing for one that takes this long. */
const MOST_MILLISECONDS = 20_000;

function compared(seed) {
  try {
    return vm.runInNewContext(
      "compare(seed, 1)",
      { compare: compareGenerated, seed },
      { timeout: MOST_MILLISECONDS },
    );
  } catch (error) {
    if (error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    console.log(`Program ${seed} took too long, and is not counted.`);
    return undefined;
  }
}

const totals = { programs: 0, matches: 0, handedBack: 0, differences: 0 };
for (let seed = first; totals.programs < count; seed++) {
  const result = compared(seed);
  if (!result) continue;
  for (const difference of result.differences) console.log(difference);
  for (const [name, number] of Object.entries({ ...result, differences: result.differences.length }))
    totals[name] += number;
  if (totals.programs % BETWEEN_REPORTS === 0 || totals.programs === count)
    console.log(
      `${totals.programs} programs, ${totals.matches} matches, ${totals.handedBack} left to the interpreter, ${totals.differences} differences`,
    );
}
process.exitCode = totals.differences > 0 ? 1 : 0;
