import fs from "node:fs";
import path from "node:path";
import { build, root } from "../../scripts/bundle.js";
import { buildPages } from "../../scripts/bundle-pages.js";

const sources = ["packages", "rules", "docs", "scripts", "package.json", "node_modules/.package-lock.json"];
const outputs = ["dist/fight.js", "dist/fight.html"];

/** When a file, or anything in a folder, last changed. A folder itself changes when a file in it is removed. */
function lastChange(location: string): number {
  const status = fs.statSync(location, { throwIfNoEntry: false });
  if (!status) return 0;
  const names = status.isDirectory()
    ? fs.readdirSync(location).filter((name) => name !== "node_modules")
    : [];
  return Math.max(status.ctimeMs, ...names.map((name) => lastChange(path.join(location, name))));
}

/** The end-to-end tests run the built command and the built page, so those must be as new as the source. */
export default async function setup() {
  const times = (names: string[]) => names.map((name) => lastChange(path.join(root, name)));
  if (Math.min(...times(outputs)) <= Math.max(...times(sources))) await Promise.all([build(), buildPages()]);
}
