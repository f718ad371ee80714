import { type Diagnostic, hasErrors, reportTo } from "../diagnostics/diagnostic.ts";
import { type Program, spaced } from "../program/program.ts";
import type { Rules } from "../rules/load.ts";
import { docOf, merge, partsOf } from "../rules/merge.ts";
import type { DeclarationOf } from "../syntax/ast.ts";
import { declareBuiltIns } from "./built-ins.ts";
import { Checker, type Index } from "./checker.ts";
import { checkEffects } from "./effects.ts";
import { checkExample, checkUsualLineUp } from "./examples.ts";
import { checkHidden } from "./hiding.ts";
import { declareHolders, declareSetting } from "./holders.ts";
import { declareEndings, declareKind, reportDefinesOfNoKind } from "./kinds.ts";
import { checkWordLists } from "./phrases.ts";
import { declareQuestion } from "./questions.ts";
import { checkActions, checkProcedure, declareRules } from "./routines.ts";
import { checkSecretFlow } from "./secret-flow.ts";
import { declareRoundChanges, declareSetters } from "./setters.ts";
import { orderFields } from "./starting-order.ts";
import { checkStrategy } from "./strategies.ts";
import { declareTable } from "./tables.ts";
import { keepToldLines } from "./told.ts";
import { declareTriggers } from "./triggers.ts";
import { declareDie, declareRecord, declareSample } from "./values.ts";

export interface CheckedProgram {
  /** It can be run only when neither the rules nor this have errors. */
  readonly program: Program;
  readonly diagnostics: readonly Diagnostic[];
  readonly index: Index;
}

/** Gives every declaration its name. Nothing is looked up yet, since declarations come in any order. */
export function startChecking(rules: Rules, variants: readonly string[]): Checker {
  const mergeFaults: Diagnostic[] = [];
  const checker = new Checker(rules, merge(rules, variants, reportTo(mergeFaults)));
  const { entries } = checker.merged;
  for (const fault of mergeFaults) checker.diagnostics.push(fault);
  declareEndings(checker);
  declareBuiltIns(checker);
  for (const entry of entries.kind.values()) declareKind(checker, entry);
  reportDefinesOfNoKind(checker);
  declareTriggers(checker);
  for (const entry of entries.die.values()) declareDie(checker, entry);
  for (const entry of entries.record.values()) declareRecord(checker, entry);
  for (const entry of entries.table.values()) declareTable(checker, entry);
  for (const entry of entries.setting.values()) declareSetting(checker, entry);
  declareRules(checker);
  declareHolders(checker);
  declareSetters(checker);
  declareRoundChanges(checker);
  for (const entry of entries.question.values()) declareQuestion(checker, entry);
  for (const entry of entries.sample.values()) declareSample(checker, entry);
  return checker;
}

/** Checks the game with these variants applied, which must be ones that it declares. `examples` can name those to check. */
export function checkProgram(
  rules: Rules,
  variants: readonly string[],
  { examples = true }: { examples?: boolean | readonly DeclarationOf<"example">[] } = {},
): CheckedProgram {
  const checker = startChecking(rules, variants);
  const { entries, lists, title } = checker.merged;
  for (const check of checker.agenda) check();
  checkActions(checker);
  checkHidden(checker);
  checkUsualLineUp(checker);
  const [match, create] = [entries.match.get("match"), entries.create.get("create")];
  const parts = {
    beforeMatch: lists["before match"].map((each) => checkProcedure(checker, [each], "rule")),
    match: match && checkProcedure(checker, match.versions, "rule"),
    afterMatch: lists["after match"].map((each) => checkProcedure(checker, [each], "after match")),
    create: create && checkProcedure(checker, create.versions, "action"),
    strategies: new Map(
      Array.from(entries.strategy, ([name, entry]) => [name, checkStrategy(checker, entry)]),
    ),
    examples: (examples === true ? checker.merged.examples : examples || []).map((each) =>
      checkExample(checker, each),
    ),
  };
  checkEffects(checker);
  keepToldLines(checker);
  if (!hasErrors(checker.diagnostics)) checkSecretFlow(checker);
  const records = ["wins", "losses", "draws"].map((name) => checker.holders.character.builtIn.get(name)!);
  const questions = [...checker.callables].flatMap(([name, each]) =>
    each.kind === "question" ? [[name, each.question()!] as const] : [],
  );
  const program: Program = {
    ...parts,
    ...orderFields(checker),
    title: title ?? rules.entry.path.replace(/^.*[\\/]|\.fight$/g, ""),
    variants: Array.from(entries.variant, ([name, entry]) => {
      checker.defineDeclared("variant", entry);
      return {
        name,
        title: [...entry.versions, ...partsOf(entry)].findLast((part) => part.title)?.title ?? spaced(name),
        doc: docOf(entry),
      };
    }),
    chosenVariants: variants,
    holders: checker.holders,
    sides: checker.sides,
    kinds: checker.kinds,
    tables: checker.tables,
    endings: checker.endings,
    questions: new Map(questions),
    samples: checker.samples,
    actions: checker.actions,
    marks: checker.marks,
    triggers: checker.triggers.map(({ declaration: { moment, rule, span, doc }, within }) => ({
      sort: moment,
      rule: rule?.text,
      member: within?.member,
      span,
      doc,
    })),
    words: checkWordLists(checker),
    usualLineUp: checker.usualLineUp,
    toldField: checker.toldField,
    readsRecords: [...checker.summaries.values()].some(({ reads }) =>
      records.some((field) => reads.has(field)),
    ),
  };
  return { program, diagnostics: checker.diagnostics, index: checker.index };
}
