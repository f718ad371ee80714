// Opens the rules that a command is given, and turns them into a program.
import path from "node:path";
import {
  checkProgram,
  type Diagnostic,
  gameOf,
  hasErrors,
  isBundled,
  type Program,
  renderDiagnostic,
  type Rules,
  type SourceFile,
  tidy,
} from "@fight/lang";
import { suggestion, variantNames } from "@fight/runtime";
import { Failure, USAGE } from "../failure.ts";
import { painterFor } from "../terminal/colour.ts";
import { bundledFolder, bundledGames, RulesFiles } from "./rules-files.ts";

export { bundledFolder, bundledGames } from "./rules-files.ts";

function readEntry(files: RulesFiles, reference: string): SourceFile {
  const location = files.locate(reference, ".", true);
  if (!location)
    throw new Failure(
      `There is no rules file ${reference}. ${suggestion(reference, bundledGames(), "A bundled game can be")}`,
      USAGE,
    );
  const entry = files.read(location);
  if ("problem" in entry) throw new Failure(entry.problem);
  return entry;
}

/** `reference` is a path or the name of a bundled game. */
export function openRules(reference: string): Rules {
  const files = new RulesFiles();
  return files.load(readEntry(files, reference));
}

/** As `openRules`, but a file that a game includes opens that whole game. */
export function openGameOf(reference: string): { file: SourceFile; rules: Rules } {
  const files = new RulesFiles();
  const file = readEntry(files, reference);
  return { file, rules: gameOf(files, file) };
}

export function printDiagnostics(diagnostics: readonly Diagnostic[], stream: NodeJS.WriteStream): void {
  const paint = painterFor(stream);
  for (const diagnostic of diagnostics) stream.write(`${renderDiagnostic(diagnostic, paint)}\n\n`);
}

/** The program to play, with these variants as the user typed them. It prints any errors, and fails. */
export function programOf(rules: Rules, variants: readonly string[] = []): Program {
  const checked = (names: readonly string[]): Program => {
    const { program, diagnostics } = checkProgram(rules, names, { examples: false });
    const all = tidy(rules, [...rules.diagnostics, ...diagnostics]);
    if (!hasErrors(all)) return program;
    printDiagnostics(
      all.filter((diagnostic) => diagnostic.severity === "error"),
      process.stderr,
    );
    throw new Failure(`${rules.entry.path} has errors, so it cannot be used yet.`);
  };
  const plain = checked([]);
  const names = variantNames(plain, variants, (message) => new Failure(message, USAGE));
  return names.length === 0 ? plain : checked(names);
}

export function locationOf({ entry }: Rules): string {
  return isBundled(entry) ? path.join(bundledFolder, entry.path.slice("bundled:".length)) : entry.path;
}

/** How house rules in `file` name these rules after `extends`. */
export function referenceTo(rules: Rules, file: string): string {
  const original = locationOf(rules);
  return path.dirname(path.resolve(original)) === bundledFolder
    ? path.basename(original, ".fight")
    : path.relative(path.dirname(file), original).replaceAll(path.sep, "/");
}
