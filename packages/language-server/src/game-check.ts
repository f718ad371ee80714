// One state of a game's text, checked a part at a time. Each part is checked at most once, and only when it is needed.
import {
  type CheckedProgram,
  type CheckedRules,
  checkProgram,
  combineChecks,
  type Declaration,
  type Diagnostic,
  parse,
  type Rules,
  type SourceFile,
  tidy,
} from "@fight/lang";
import { mistakesInRules } from "@fight/lang/editor";
import { checkSamples } from "@fight/runtime";
import { narrowedTo } from "./narrow.ts";

/** In characters, counting the text once for each variant. Up to this, a whole check takes a few milliseconds. */
const SMALL_GAME = 60_000;

function remembered<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

function variantsAmong({ program }: CheckedProgram, declarations: readonly Declaration[]): string[] {
  const names = declarations.flatMap((each) => (each.kind === "variant" ? each.name.text : []));
  return program.variants.map(({ name }) => name).filter((name) => names.includes(name));
}

export class GameCheck {
  private plainProgram?: CheckedProgram;
  private readonly variants = new Map<string, CheckedProgram>();
  private readonly parts = new Map<SourceFile, CheckedRules>();
  private combined?: CheckedRules;
  private found?: Diagnostic[];

  constructor(readonly rules: Rules) {}

  get isSmall(): boolean {
    const { files } = this.rules;
    const variants = files.flatMap(({ declarations }) =>
      declarations.filter(({ kind }) => kind === "variant"),
    );
    return files.reduce((sum, { file }) => sum + file.text.length, 0) * (1 + variants.length) <= SMALL_GAME;
  }

  plain(): CheckedProgram {
    return (this.plainProgram ??= checkProgram(this.rules, []));
  }

  private variant(name: string): CheckedProgram {
    return remembered(this.variants, name, () => checkProgram(this.rules, [name]));
  }

  /** The quickest check that finds the mistakes in these declarations of one file. It may find others of that file. */
  draft(file: SourceFile, declarations: readonly Declaration[]): readonly Diagnostic[] {
    const ruleNames = declarations.flatMap((each) => (each.kind === "rule" ? each.name.text : []));
    const found =
      ruleNames.length === declarations.length
        ? tidy(this.rules, [...this.rules.diagnostics, ...mistakesInRules(this.rules, ruleNames)])
        : this.narrowed(file, declarations);
    return found.filter(({ span }) => span.file === file);
  }

  /**
   * Checks a file with what it leads to, and the variants among `declarations`. It may lack the suggestion for a
   * misspelt name, since a rule that nothing names is left out.
   */
  private narrowed(file: SourceFile, declarations: readonly Declaration[]): readonly Diagnostic[] {
    const rules = narrowedTo(this.rules, file);
    const plain = checkProgram(rules, []);
    const variants = variantsAmong(plain, declarations).map((name) => checkProgram(rules, [name]));
    return combineChecks(rules, [plain, ...variants], false).diagnostics;
  }

  /** Enough to answer any question about one file's own text: the plain game, and that file's variants. */
  around(file: SourceFile): CheckedRules {
    const check = (): CheckedRules => {
      const variants = variantsAmong(this.plain(), parse(file).declarations).map((name) =>
        this.variant(name),
      );
      return combineChecks(this.rules, [this.plain(), ...variants], false);
    };
    return this.combined ?? remembered(this.parts, file, check);
  }

  /** Does what `whole` needs, with a stop after each program, so that a new keystroke does not have to wait. */
  *steps(): Iterable<undefined> {
    if (this.combined || this.isSmall) return;
    for (const { name } of this.plain().program.variants) {
      yield;
      this.variant(name);
    }
  }

  whole(): CheckedRules {
    const variants = (): CheckedProgram[] =>
      this.plain().program.variants.map(({ name }) => this.variant(name));
    return (this.combined ??= combineChecks(this.rules, [this.plain(), ...variants()]));
  }

  /** All that `fight check` reports. */
  diagnostics(): Diagnostic[] {
    return (this.found ??= [...this.whole().diagnostics, ...checkSamples(this.whole())]);
  }
}
