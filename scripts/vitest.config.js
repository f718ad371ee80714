import fs from "node:fs";
import path from "node:path";
import { defineConfig } from "vitest/config";
import { root } from "./bundle.js";

const filesNamed = (name) => [`packages/*/src/**/${name}`, `test/**/${name}`];
const slow = filesNamed("*.slow.test.ts");

/** The files that try more cases in the slow suite: see test/support/suite.ts. */
const inBoth = () =>
  ["test", ...fs.readdirSync(path.join(root, "packages")).map((name) => `packages/${name}/src`)]
    .filter((folder) => fs.existsSync(path.join(root, folder)))
    .flatMap((folder) =>
      fs.readdirSync(path.join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`),
    )
    .map((file) => file.replaceAll(path.sep, "/"))
    .filter((file) => file.endsWith(".test.ts"))
    .filter((file) => fs.readFileSync(path.join(root, file), "utf8").includes("inSlowSuite"));

// `npm test` runs the quick tests, and `npm run test:slow` the rest.
export default defineConfig(({ mode }) => ({
  test: {
    root,
    include: mode === "slow" ? [...slow, ...inBoth()] : filesNamed("*.test.ts"),
    exclude: ["**/node_modules/**", ...(mode === "slow" ? [] : slow)],
    globalSetup: ["test/support/build-once.ts", "test/support/programs.ts"],
    // Loading the engine and warming it up costs more than most files' tests do, so a worker keeps it from file to file.
    isolate: false,
    restoreMocks: true,
    // Many tests wait on a child process, so one more worker than a small machine has cores keeps it busy.
    maxWorkers: 3,
    // Most of what a quick test runs is run only briefly. V8's optimiser spends more on inlining such code than it
    // saves, and a small space for new objects is collected too often. Processes that tests start get no flags.
    execArgv: [
      "--max-semi-space-size=64",
      "--min-semi-space-size=32",
      ...(mode === "slow" ? [] : ["--no-turbo-inlining"]),
    ],
    // Generous, because no test measures time: a limit only has to catch a hang.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 25_000 } },
  },
}));
