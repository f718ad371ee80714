// The extension's report commands with the real `fight`, in a stand-in for the editor. scripts/try-vscode.js uses a real one.
import fs from "node:fs";
import path from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { addCommands } from "../../packages/vscode/src/extension/commands.ts";
import { Fight } from "../../packages/vscode/src/extension/fight.ts";
import { grapple } from "../explore/games.ts";
import { folderWith, root } from "../support/fight.ts";

const editor = vi.hoisted(() => ({ commands: {}, pages: [], errors: [], pick: "", cancels: false }));

vi.mock("vscode-languageclient/node", () => ({
  TransportKind: {},
  LanguageClient: class {
    sendRequest = async (_, { uri }) => ({ uri, title: "Grapple" });
  },
}));
vi.mock("vscode", () => ({
  Uri: class {
    scheme = "file";
    constructor(readonly fsPath: string) {}
    static parse = (fsPath) => ({ fsPath });
    toString = () => this.fsPath;
  },
  ProgressLocation: {},
  ViewColumn: {},
  commands: { registerCommand: (name, run) => (editor.commands[name] = run) },
  workspace: { textDocuments: [], onDidSaveTextDocument() {} },
  window: {
    visibleTextEditors: [],
    showQuickPick: async (items) => items.find(({ label }) => label === editor.pick),
    showErrorMessage: (message) => editor.errors.push(message),
    withProgress: (_, work) =>
      work({}, { onCancellationRequested: (stop) => editor.cancels && setTimeout(stop) }),
    createWebviewPanel(_, title) {
      editor.pages.push({ title, webview: {}, reveal() {}, onDidDispose() {} });
      return editor.pages.at(-1);
    },
  },
}));

beforeEach(() => {
  Object.assign(editor, { pages: [], errors: [], pick: "Quick", cancels: false });
  addCommands(new Fight({ asAbsolutePath: (file) => path.join(root, file) }));
});

async function run(command: string, rules: string) {
  const { Uri } = await import("vscode");
  await editor.commands[command](
    new Uri(path.join(folderWith({ "-my game.fight": rules }), "-my game.fight")),
  );
  return { errors: editor.errors, pages: editor.pages.map(({ title, webview }) => [title, webview.html]) };
}

test("every command is in the manifest, and each for a game is a button above it", () => {
  const file = path.join(root, "packages", "vscode", "assets", "manifest.json");
  const { commands, menus } = JSON.parse(fs.readFileSync(file, "utf8")).contributes;
  const names = (entries) => entries.map(({ command }) => command);
  expect(names(commands)).toEqual(Object.keys(editor.commands));
  expect(names([...menus["file/newFile"], ...menus["editor/title"]])).toEqual(names(commands));
});

test("the balance report is shown", async () => {
  expect(await run("fight.balance", grapple())).toEqual({
    errors: [],
    pages: [["Grapple: balance", expect.stringContaining("Findings")]],
  });
});

test("what is overpowered is shown, with the change that mends it", async () => {
  expect(await run("fight.explore", grapple())).toEqual({
    errors: [],
    pages: [["Grapple: strong play", expect.stringMatching(/quick effort[^]*replace setting lock_turns/)]],
  });
});

test("a search of broken rules says what is wrong", async () => {
  const { errors, pages } = await run("fight.explore", grapple("", "lock_turns"));
  expect({ errors, pages }).toEqual({ errors: [expect.stringContaining("lock_turns")], pages: [] });
});

test.each([{ pick: "" }, { pick: "Deep", cancels: true }])(
  "a search that is called off shows nothing: %o",
  async (how) => {
    Object.assign(editor, how);
    expect(await run("fight.explore", grapple())).toEqual({ errors: [], pages: [] });
  },
);
