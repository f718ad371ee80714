// After a keystroke, the edited declaration is checked first, as part of the plain game, and its mistakes are shown at
// once. The rest of the game, its variants and the other open games follow when the typing pauses.
import { type Diagnostic, fullMessage, hasErrors, parse, type SourceFile, textOf, tidy } from "@fight/lang";
import * as lsp from "vscode-languageserver";
import type { Client } from "./client.ts";
import type { GameCheck } from "./game-check.ts";
import { fileKey, Publisher } from "./publisher.ts";
import { offsetIn, type Opened, rangeOf, type Workspace } from "./workspace.ts";

/** Longer than a typist takes between keys, so that the rest of the check holds up neither the next key nor completion. */
const PAUSE_MILLISECONDS = 250;

function toProtocol(diagnostic: Diagnostic, client: Client): lsp.Diagnostic {
  const { span, severity, code } = diagnostic;
  const isFaded = client.hasDiagnosticTags && (code === "unused" || code === "unreachable");
  return {
    range: rangeOf(span),
    severity: severity === "error" ? lsp.DiagnosticSeverity.Error : lsp.DiagnosticSeverity.Warning,
    code,
    source: "fight",
    message: fullMessage(diagnostic),
    tags: isFaded ? [lsp.DiagnosticTag.Unnecessary] : undefined,
  };
}

/** What is on show for a file, and the text that it was found in. */
interface Finds {
  readonly file: SourceFile;
  readonly diagnostics: readonly Diagnostic[];
  /** Those that reading the files gave. They are found afresh at each keystroke, wherever they are. */
  readonly ofReading: readonly Diagnostic[];
}

const findsIn = ({ file, game }: Opened, diagnostics: readonly Diagnostic[]): Finds => ({
  file,
  diagnostics: diagnostics.filter(({ span }) => span.file === file),
  ofReading: game.rules.diagnostics,
});

/** The stretch of `file` that differs from `before`. */
function changedStretch(before: string, { text }: SourceFile): { start: number; end: number } {
  const shorter = Math.min(before.length, text.length);
  let [start, sameAtEnd] = [0, 0];
  while (start < shorter && before[start] === text[start]) start++;
  while (sameAtEnd < shorter - start && before.at(-1 - sameAtEnd) === text.at(-1 - sameAtEnd)) sameAtEnd++;
  return { start, end: text.length - sameAtEnd };
}

/** What is on show outside the edited declarations is carried over, or it would blink at each keystroke. */
function firstFinds({ file, game }: Opened, earlier: Finds): Diagnostic[] {
  const { start, end } = changedStretch(earlier.file.text, file);
  const edited = parse(file).declarations.filter(
    ({ extent }) => extent && extent.start <= end && start <= extent.end,
  );
  const found = game.draft(file, edited);
  const growth = file.text.length - earlier.file.text.length;
  const [from, to] = [
    Math.min(start, edited[0]?.extent!.start ?? start),
    Math.max(end, edited.at(-1)?.extent!.end ?? end),
  ];
  const checked = earlier.diagnostics.filter((each) => !earlier.ofReading.includes(each));
  const carried = checked.flatMap(({ span, ...rest }): Diagnostic[] => {
    const shift = span.end < from ? 0 : span.start + growth > to ? growth : undefined;
    // A game with errors gets no warnings of unused names.
    if (shift === undefined || (rest.code === "unused" && hasErrors(found))) return [];
    return [{ ...rest, span: { file, start: span.start + shift, end: span.end + shift } }];
  });
  return tidy(game.rules, [...found, ...carried]);
}

export function serveDiagnostics(connection: lsp.Connection, workspace: Workspace, client: Client): void {
  const { documents, environment } = workspace;
  const publisher = new Publisher(connection, workspace);
  const edited = new Set<string>();
  let shown = new Map<string, Finds>();
  let timer: unknown;

  /** Games that share a file find the same mistakes in it, and each is shown once. */
  const send = (uri: string, found: readonly Diagnostic[]): void => {
    const unique = new Map(found.map((each) => [`${each.span.start} ${each.span.end} ${each.code}`, each]));
    publisher.send(
      uri,
      Array.from(unique.values(), (each) => toProtocol(each, client)),
    );
  };
  const logFailure = (uri: string, error: unknown): void =>
    connection.console.error(`${uri} could not be checked: ${(error as Error).stack}`);

  /** Gives whether there was anything to show ahead of the whole check. */
  function sendFirstFinds(uri: string): boolean {
    try {
      const opened = shown.has(uri) && workspace.open(uri);
      if (!opened || opened.game.isSmall) return false;
      const found = firstFinds(opened, shown.get(uri)!);
      shown.set(uri, findsIn(opened, found));
      send(uri, found);
      return true;
    } catch (error) {
      logFailure(uri, error);
      return false;
    }
  }

  /** Each value is how long to wait before the next step. */
  function* check(): Iterator<number | undefined> {
    const wereShown = Array.from(edited, sendFirstFinds);
    edited.clear();
    if (wereShown.includes(true)) yield PAUSE_MILLISECONDS;
    const files = new Map(documents.keys().map((uri) => [fileKey(uri), { uri, found: [] as Diagnostic[] }]));
    const [games, finds] = [new Set<GameCheck>(), new Map<string, Finds>()];
    workspace.forgetEntries();
    for (const uri of documents.keys()) {
      try {
        const opened = workspace.open(uri);
        if (!opened) continue;
        yield* opened.game.steps();
        finds.set(uri, findsIn(opened, opened.game.diagnostics()));
        games.add(opened.game);
      } catch (error) {
        logFailure(uri, error);
      }
    }
    for (const diagnostic of [...games].flatMap((game) => game.diagnostics())) {
      const uri = workspace.uriOf(diagnostic.span.file);
      if (!files.has(fileKey(uri))) files.set(fileKey(uri), { uri, found: [] });
      files.get(fileKey(uri))!.found.push(diagnostic);
    }
    shown = finds;
    publisher.keepOnly(Array.from(files.values(), ({ uri }) => uri));
    for (const { uri, found } of files.values()) send(uri, found);
  }

  // Even the first step waits its turn, so that keystrokes which came during one check are taken together.
  const run = (steps: Iterator<number | undefined>, wait = 0): void => {
    environment.clock.clearTimeout(timer);
    timer = environment.clock.setTimeout(() => {
      const { done, value } = steps.next();
      if (!done) run(steps, value);
    }, wait);
  };
  const restart = (): void => run(check());
  documents.onDidChangeContent(({ document }) => {
    edited.add(document.uri);
    restart();
  });
  documents.onDidClose(({ document }) => {
    shown.delete(document.uri);
    restart();
  });
  documents.onDidSave(restart);
  connection.onDidChangeWatchedFiles(restart);

  connection.onCodeAction(({ textDocument, range }) => {
    const opened = workspace.open(textDocument.uri);
    if (!opened) return [];
    // Anywhere on the line will do, since a beginner's cursor is seldom on the very word.
    const start = offsetIn(opened.file, { line: range.start.line, character: 0 });
    const end = offsetIn(opened.file, { line: range.end.line + 1, character: 0 });
    const last = end === opened.file.text.length ? end : end - 1;
    return opened.game.around(opened.file).diagnostics.flatMap((diagnostic): lsp.CodeAction[] => {
      const { span, fix } = diagnostic;
      if (!fix || span.file !== opened.file || span.end < start || span.start > last) return [];
      const [old, text] = [textOf(fix.span).trim(), fix.text.trim()];
      const edit = { range: rangeOf(fix.span), newText: fix.text };
      return [
        {
          title: !text ? `Remove \`${old}\`` : old ? `Change \`${old}\` to \`${text}\`` : `Add \`${text}\``,
          kind: lsp.CodeActionKind.QuickFix,
          diagnostics: [toProtocol(diagnostic, client)],
          isPreferred: true,
          edit: { changes: { [workspace.uriOf(fix.span.file)]: [edit] } },
        },
      ];
    });
  });
}
