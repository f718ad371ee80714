// The package as `npm pack` makes it, for the tests that use an installed copy.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { root } from "./fight.ts";

export const npm = (command: string, cwd: string) =>
  execSync(`npm ${command}`, { cwd, encoding: "utf8", stdio: "pipe" });

/** Packing runs the build, so it packs a copy: other tests are running the built command meanwhile. */
export function tarballIn(folder: string) {
  const copy = path.join(folder, "copy");
  for (const part of ["dist", "rules", "README.md"])
    fs.cpSync(path.join(root, part), path.join(copy, part), { recursive: true });
  const manifest = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));
  fs.writeFileSync(path.join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  return path.join(copy, npm("pack --silent", copy).trim());
}
