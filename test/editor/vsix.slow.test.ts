import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folderWith, root } from "../support/fight.ts";

test("the extension's package holds the command, its threads and its games", () => {
  const vsix = path.join(folderWith(), "fight.vsix");
  execFileSync(process.execPath, [path.join(root, "scripts", "vsix.js"), vsix]);
  // A zip file lists its contents' names uncompressed.
  const bytes = fs.readFileSync(vsix);
  const needed = [
    ...[
      "extension.cjs",
      "as-terminal.cjs",
      "fight.js",
      "worker.js",
      "explore-worker.js",
      "example-worker.js",
    ].map((name) => `dist/${name}`),
    "rules/destiny/damage.fight",
    "rules/starters/brawl.fight",
    "fight.tmLanguage.json",
    "language-configuration.json",
  ];
  expect(needed.filter((name) => !bytes.includes(`extension/${name}`))).toEqual([]);
});
