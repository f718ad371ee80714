import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Sets a library up when its one function is first called. string-width loads Unicode's tables of emoji as it starts,
 * which most commands, and every thread of a simulation, would wait for and never use.
 */
const setUpOnFirstCall = (library) => ({
  name: "set-up-on-first-call",
  setup(build) {
    const namespace = "on-first-call";
    build.onResolve({ filter: new RegExp(`^${library}$`) }, ({ kind, resolveDir }) =>
      kind === "import-statement" ? { path: library, namespace, pluginData: resolveDir } : undefined,
    );
    // esbuild runs a module that is reached by `require` only when that line is reached.
    build.onLoad({ filter: /./, namespace }, ({ pluginData }) => ({
      contents: `export default (...args) => require("${library}").default(...args);`,
      resolveDir: pluginData,
    }));
  },
});

/** For every bundle that runs under Node. */
export const bundling = {
  absWorkingDir: root,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // This also puts each constant's value where it is used, which the interpreter's loop needs.
  minifySyntax: true,
  // Less text is read sooner. Names stay and lines are short, so that the stack of a crash can still be read.
  minifyWhitespace: true,
  lineLimit: 160,
  // Node checks a pattern such as /\p{RGI_Emoji}/v, slowly, as it reads the file. This makes it a call of `new RegExp`.
  supported: { "regexp-set-notation": false },
  plugins: [setUpOnFirstCall("string-width")],
  // Bundled CommonJS libraries still call `require` for Node's own modules.
  banner: { js: 'import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);' },
  logLevel: "warning",
};

/** Bundles the `fight` command. The folder must sit beside `rules`, where the command finds its games. */
export async function build(outdir = path.join(root, "dist")) {
  // Shared chunks are named by their content, so those of an earlier build would pile up.
  for (const name of fs.existsSync(outdir) ? fs.readdirSync(outdir) : []) {
    if (name.endsWith(".js")) fs.rmSync(path.join(outdir, name));
  }
  await esbuild.build({
    ...bundling,
    entryPoints: [
      "packages/cli/src/fight.ts",
      "packages/cli/src/simulation/worker.ts",
      "packages/cli/src/simulation/explore-worker.ts",
      "packages/cli/src/editor/example-worker.ts",
      "packages/cli/src/league/site-thread.ts",
    ],
    entryNames: "[name]",
    outdir,
    splitting: true,
    external: ["libsql"],
  });
}
