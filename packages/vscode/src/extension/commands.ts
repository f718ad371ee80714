import { existsSync } from "node:fs";
import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import type { Fight } from "./fight.ts";
import { Pages } from "./pages.ts";

interface Game {
  readonly title: string;
  readonly folder: string;
  /** Relative to that folder. It starts with "./", so that the command never takes it for an option. */
  readonly file: string;
}

/** The game that the given file, or else the file on show, is part of. Commands read the disk, so changes are saved first. */
async function savedGame(fight: Fight, given?: vscode.Uri): Promise<Game> {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const uri = given ?? editors.find((editor) => editor?.document.languageId === "fight")?.document.uri;
  if (!uri) throw new Error("Open a .fight file first, or start one with Fight: New Game.");
  if (uri.scheme !== "file") throw new Error("Save this as a .fight file first.");
  for (const document of vscode.workspace.textDocuments)
    if (document.languageId === "fight" && document.isDirty && !document.isUntitled) await document.save();
  const game = await fight.ask("fight/game", { uri: uri.toString() });
  if (!game) throw new Error(`${uri.fsPath} cannot be read.`);
  const { dir, base } = path.parse(vscode.Uri.parse(game.uri).fsPath);
  return { title: game.title, folder: dir, file: `./${base}` };
}

async function newGame(fight: Fight): Promise<void> {
  const name = await vscode.window.showInputBox({
    title: "New game",
    prompt: "What is the game called?",
    placeHolder: "The Pit",
    validateInput: (text) =>
      /[\\/:*?"<>|]/.test(text) ? "This becomes a file's name, so leave out \\ / : * ? \" < > |" : null,
  });
  if (!name?.trim()) return;
  const folder =
    vscode.workspace.workspaceFolders?.[0]?.uri ??
    (
      await vscode.window.showOpenDialog({
        canSelectFolders: true,
        canSelectFiles: false,
        openLabel: "Save the game here",
      })
    )?.[0];
  if (!folder) return;
  const file = `${name.trim().replace(/\.fight$/i, "")}.fight`;
  await fight.run(["new", "--", file], folder.fsPath);
  await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, file));
}

async function reportOf(
  fight: Fight,
  command: readonly string[],
  { file, folder }: Game,
  signal: AbortSignal,
): Promise<string> {
  const temporary = await fs.mkdtemp(path.join(os.tmpdir(), "fight-"));
  try {
    const report = path.join(temporary, "report.html");
    await fight.run([...command, file, "--report", report], folder, signal).catch((error: Error) => {
      // When only some matches meet an error, the command fails but still writes its report.
      if (!existsSync(report)) throw error;
    });
    return await fs.readFile(report, "utf8");
  } finally {
    await fs.rm(temporary, { recursive: true, force: true });
  }
}

const efforts: vscode.QuickPickItem[] = [
  { label: "Quick", description: "A first look, which may miss a plan that is hard to find" },
  { label: "Normal", description: "A few minutes for a large game" },
  { label: "Deep", description: "About six times as long as Normal" },
];

export function addCommands(fight: Fight): vscode.Disposable[] {
  const pages = new Pages();
  const showReport = async (
    game: Game,
    kind: string,
    title: string,
    command: readonly string[],
  ): Promise<void> => {
    const progress = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    await vscode.window.withProgress(progress, async (_, token) => {
      const stop = new AbortController();
      token.onCancellationRequested(() => stop.abort());
      try {
        const html = await reportOf(fight, command, game, stop.signal);
        pages.show(`${kind} ${game.folder} ${game.file}`, `${game.title}: ${kind}`, html);
      } catch (error) {
        if (!stop.signal.aborted) throw error;
      }
    });
  };
  const commands: Record<string, (uri?: vscode.Uri) => Promise<void>> = {
    "fight.newGame": () => newGame(fight),
    "fight.play": async (uri) => {
      const { title, file, folder } = await savedGame(fight, uri);
      fight.runInTerminal(title, ["play", file], folder);
    },
    "fight.rulebook": async (uri) => {
      const { title, file, folder } = await savedGame(fight, uri);
      const write = (): Promise<string> => fight.run(["rulebook", file, "--format", "html"], folder);
      pages.show(`rulebook ${folder} ${file}`, `${title}: rulebook`, await write(), write);
    },
    "fight.balance": async (uri) =>
      showReport(await savedGame(fight, uri), "balance", "Playing many matches…", ["sim"]),
    "fight.explore": async (uri) => {
      const game = await savedGame(fight, uri);
      const picked = await vscode.window.showQuickPick(efforts, { title: "How long should it search?" });
      if (!picked) return;
      const command = ["explore", "--mend", `--effort=${picked.label.toLowerCase()}`];
      await showReport(game, "strong play", "Looking for strong plans…", command);
    },
  };
  return Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(name, (uri?: unknown) =>
      run(uri instanceof vscode.Uri ? uri : undefined).catch(
        (error: Error) => void vscode.window.showErrorMessage(error.message.split("\n")[0]!),
      ),
    ),
  );
}
