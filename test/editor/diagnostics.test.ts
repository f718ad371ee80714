import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fight, root } from "../support/fight.ts";
import { commandWith, everywhere, files, part, pit, rangeOf, serverWith } from "./support.ts";
import { inSlowSuite } from "../support/suite.ts";

const PART = "parts/rules.fight";

test("an included file is checked within its game, and a quick fix mends a slip", async () => {
  const server = await serverWith();
  expect(await server.open(PART)).toEqual([]);
  const slipped = part.replace("f.score", "f.scoer");
  const range = rangeOf(slipped, "scoer");
  expect(await server.change(PART, slipped)).toMatchObject([{ code: "unknown-field", severity: 1, range }]);
  const [action] = await server.ask("codeAction", PART, { range, context: { diagnostics: [] } });
  expect(action.title).toBe("Change `scoer` to `score`");
  const [edit] = action.edit.changes[server.uriOf(PART)];
  expect(await server.change(PART, edit.newText, edit.range)).toEqual([]);
});

test("they are those of `fight check`, samples included", async () => {
  const refused = pit.replace(
    "  score = 0",
    '  score = 0\n  sheet age = 1\n  require age > 5 else "Too young."',
  );
  for (const text of [`${refused}setting spare = 1\n`, `${pit}setting goal = 1\nrule (\n`]) {
    const server = await commandWith({ ...files, "pit.fight": text });
    const { diagnostics } = JSON.parse(
      fight(["check", "--json", "pit.fight"], { cwd: server.folder }).stdout,
    );
    expect(diagnostics.length).toBeGreaterThan(1);
    const shown = (await server.open("pit.fight")).map(({ range: { start }, severity, code, message }) => ({
      file: "pit.fight",
      line: start.line + 1,
      column: start.character + 1,
      severity: severity === 1 ? "error" : "warning",
      code,
      message,
    }));
    expect(shown).toEqual(diagnostics);
  }
});

test("unsaved text reaches the files that depend on it, until it is closed", async () => {
  const house = 'extends "pit"\nreplace setting goal = 7\n';
  const server = await serverWith({ ...files, "house.fight": house });
  expect(await server.open("house.fight")).toEqual([]);
  await server.open("pit.fight", pit.replace("setting goal", "setting aim"));
  const some = ({ diagnostics }) => diagnostics.length > 0;
  expect(await server.diagnostics("house.fight", some)).toMatchObject([{ code: "nothing-to-change" }]);
  expect(await server.diagnostics(PART, some)).toMatchObject([{ code: "unknown-name" }]);
  await server.close("pit.fight");
  for (const name of ["house.fight", PART])
    expect(await server.diagnostics(name, (each) => !some(each))).toEqual([]);
});

test("a file that appears on disk, or is open but not yet saved, is found", async () => {
  const server = await commandWith({ "pit.fight": pit });
  expect(await server.open("pit.fight")).toMatchObject([{ code: "missing-file" }]);
  expect(await server.open(PART, part)).toEqual([]);
  await server.close(PART);
  await server.diagnostics("pit.fight", ({ diagnostics }) => diagnostics[0]?.code === "missing-file");
  fs.mkdirSync(path.join(server.folder, "parts"));
  fs.writeFileSync(path.join(server.folder, PART), Buffer.from(`\ufeff${part}`, "utf16le"));
  await server.connection.sendNotification("workspace/didChangeWatchedFiles", { changes: [] });
  await server.diagnostics("pit.fight", ({ diagnostics }) => diagnostics.length === 0);
});

test.each([serverWith, commandWith])(
  "a document with no file can extend a bundled game (%#)",
  async (start) => {
    const server = await start({});
    const found = await server.open(
      "untitled:Untitled-1",
      'extends "arena"\nreplace setting round_limt = 2\n',
    );
    expect(found).toMatchObject([{ message: expect.stringContaining("Did you mean `round_limit`?") }]);
  },
);

test.each(["\n", "\r\n", "\r"])("places are right after emoji, with lines ending in %j", async (ending) => {
  const text = part.replace("f.score += 1", 'say "👩‍👩‍👧 𝒳 é {f.scoer} {goal}"').replaceAll("\n", ending);
  const name = "dossier é #1/rules.fight";
  const server = await serverWith({ "pit.fight": pit.replace(PART, name), [name]: text });
  expect(await server.open(name)).toMatchObject([{ range: rangeOf(text, "scoer") }]);
  const { start } = rangeOf(text, "goal}");
  const hover = await server.ask("hover", name, { position: start });
  expect(hover.range).toEqual({ start, end: { ...start, character: start.character + 4 } });
  expect(await server.change(name, "score", rangeOf(text, "scoer"))).toEqual([]);
  const items = await server.ask("completion", name, { position: rangeOf(text, "scoer").start });
  expect(items[0]).toMatchObject({ label: "score", textEdit: { range: rangeOf(text, "scoer") } });
});

test("no text, however broken, makes a request fail", async () => {
  const server = await serverWith({});
  const arena = fs.readFileSync(path.join(root, "rules", "arena.fight"), "utf8");
  const pieces = [
    ...'"{}()[]|.,:#\n\t\r\0😀',
    "\ud83d",
    "  ",
    "replace ",
    "if ",
    "2d6",
    "__proto__",
    "\nrule ",
    "##",
  ];
  const splice = fc.tuple(
    fc.nat(arena.length),
    fc.nat(30),
    fc.array(fc.constantFrom(...pieces), { maxLength: 3 }),
  );
  const numRuns = Number(process.env.FIGHT_FUZZ_RUNS ?? (inSlowSuite ? 40 : 6));
  const mangled = fc
    .sample(fc.array(splice, { minLength: 1, maxLength: 5 }), { seed: 1, numRuns })
    .map((splices) => ({
      text: splices.reduce(
        (text, [at, cut, added]) => text.slice(0, at) + added.join("") + text.slice(at + cut),
        arena,
      ),
      offset: splices.at(-1)![0] + 1,
    }));
  const extremes = [
    "",
    `rule r()\n  let x = ${"(".repeat(20_000)}`,
    `rule r()\n  let x = ${"1 + ".repeat(20_000)}d6 > 3`,
    `rule r()\n  say ${'"{'.repeat(5000)}`,
    `rule r()\n  let x = ${"a".repeat(200_000)}`,
    Array.from({ length: 300 }, (_, depth) => `${" ".repeat(depth)}variant v`).join("\n"),
    `rule r()\n${"  let x = roll 900d900 > 5\n".repeat(inSlowSuite ? 300 : 30)}`,
    "# long\n".repeat(inSlowSuite ? 300_000 : 30_000),
    'include "."\ninclude "a.fight"\nextends "\0"\nextends "a',
  ].map((text) => ({ text, offset: text.length }));
  await server.open("a.fight", "");
  for (const { text, offset } of [...mangled, ...extremes]) {
    await server.change("a.fight", text);
    const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
    const position = { line: lines.length - 1, character: lines.at(-1)!.length };
    const methods = "completion hover signatureHelp definition references documentHighlight documentSymbol";
    for (const method of `${methods} foldingRange formatting semanticTokens/full inlayHint codeAction codeLens`.split(
      " ",
    ))
      await server.ask(method, "a.fight", { position, range: everywhere, context: {} });
  }
  expect(await server.change("a.fight", arena)).toEqual([]);
});
