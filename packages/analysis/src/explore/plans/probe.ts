// Has the checker turn terms into routines, by adding a strategy that works each of them out.
import {
  checkProgram,
  loadBundle,
  type Local,
  type Node,
  positionOf,
  type Program,
  type Question,
  type Routine,
  type Step,
  type Type,
  types,
  withDescendants,
} from "@fight/lang";
import { type Game, lower, strategyNames } from "@fight/runtime";
import { gameFor } from "../../study/cases.ts";
import { StudyError, type StudyRules } from "../../study/plan.ts";
import { candidateTerms, type Term } from "./terms.ts";

export interface CheckedTerm extends Term {
  readonly type: Type;
  /** Takes the seat and the question's arguments. */
  readonly routine: Routine;
}

export interface ProbedQuestion {
  readonly question: Question;
  readonly terms: ReadonlyMap<string, CheckedTerm>;
  /** Takes the seat, the arguments and then an answer. */
  readonly allows: Routine;
  /** It is only ever offered, so a strategy may pass. */
  readonly mayPass: boolean;
}

export interface Probe {
  readonly game: Game;
  /** The added strategy, whose seats a pilot plays. */
  readonly strategy: string;
  /** Those that a match can ask. */
  readonly questions: ReadonlyMap<string, ProbedQuestion>;
}

/** The rules, with these house rules on top. */
export function withHouseRules(rules: StudyRules, lines: readonly string[]): StudyRules {
  const { files } = rules.bundle;
  const links = [{ reference: "rules", path: files[0]!.path }];
  const file = { path: `${files[0]!.path}+`, text: ['extends "rules"', ...lines, ""].join("\n"), links };
  return { ...rules, bundle: { files: [file, ...files] } };
}

/** These and all that they call. */
function partsReachedFrom(roots: readonly (Node | Step)[]): (Node | Step)[] {
  const [parts, called] = [withDescendants(roots), new Set<Routine>()];
  for (const part of parts) {
    const routine =
      part.kind === "call" ? part.routine : part.kind === "column" ? part.column.routine : undefined;
    if (!routine || called.has(routine)) continue;
    called.add(routine);
    for (const each of withDescendants(routine.body)) parts.push(each);
  }
  return parts;
}

function partsOfMatch({ beforeMatch, match }: Program): (Node | Step)[] {
  return partsReachedFrom([...beforeMatch, match!].flatMap(({ body }) => body));
}

export function unusedName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}

const LOCAL = "explored_term_";

export function probeOf(rules: StudyRules, fighters: number): Probe {
  const plain = gameFor(rules).program;
  const parts = partsOfMatch(plain);
  const hasTells = parts.some((part) => part.kind === "narrate" && part.how === "tell");
  const strategy = unusedName("explored", (name) => strategyNames(plain).includes(name));
  const sites = parts.flatMap((part) => (part.kind === "ask" ? part : []));
  const asked = [...plain.questions.values()].filter((each) =>
    sites.some(({ question }) => question === each),
  );
  const candidates = asked.map((question) => candidateTerms(plain, question, fighters, hasTells));
  let lines = asked.flatMap(({ name }, position) => [
    `  answer ${name}`,
    ...candidates[position]!.map(({ text }, index) => `    let ${LOCAL}${index} = ${text}`),
  ]);
  for (;;) {
    const probed = loadBundle(
      withHouseRules(rules, asked.length > 0 ? [`strategy ${strategy}`, ...lines] : []).bundle,
    );
    const { program, diagnostics } = checkProgram(probed, rules.variants, { examples: false });
    const errors = [...probed.diagnostics, ...diagnostics].filter(({ severity }) => severity === "error");
    if (errors.length === 0) {
      const questions = asked.map((original, position): [string, ProbedQuestion] => {
        const question = program.questions.get(original.name)!;
        const answer = program.strategies.get(strategy)!.answers.get(question)!;
        const mayPass = sites.every((site) => site.question !== original || site.offer);
        return [question.name, { question, mayPass, ...routinesIn(answer, question, candidates[position]!) }];
      });
      return { game: lower(program), strategy, questions: new Map(questions) };
    }
    // The first two lines of the file are `extends` and `strategy`.
    const refused = new Set(
      errors.map(({ span }) => span.file === probed.entry && positionOf(span.file, span.start).line - 3),
    );
    const kept = lines.filter((line, index) => !refused.has(index) || !line.includes(LOCAL));
    if (kept.length === lines.length)
      throw new StudyError(`${rules.name} cannot be explored: ${errors[0]!.message}`);
    lines = kept;
  }
}

function routinesIn(
  answer: Routine,
  question: Question,
  candidates: readonly Term[],
): Pick<ProbedQuestion, "terms" | "allows"> {
  const { span, parameters } = answer;
  const sets = answer.body.flatMap((step) => (step.kind === "set" ? step : []));
  // The checker opens each `answer` with copies of its parameters, which `options` reads.
  const copies = sets.slice(0, question.parameters.length);
  const giving = (value: Node, more: Local[] = []): Routine => ({
    ...answer,
    parameters: [...parameters, ...more],
    body: [...copies, { kind: "give", value, span }],
    result: value.type,
    effects: 0,
  });
  const unseen = parameters.slice(1).filter((_, position) => question.parameters[position]!.holdsSecret);
  const peeks = (part: Node | Step): boolean =>
    (part.kind === "field" && !!part.field.holdsSecret) ||
    (part.kind === "local" && unseen.includes(part.local));
  const terms = sets.slice(copies.length).flatMap(({ local, value }): [string, CheckedTerm][] => {
    const term = candidates[Number(local.definition.name.slice(LOCAL.length))]!;
    return partsReachedFrom([value]).some(peeks)
      ? []
      : [[term.text, { ...term, type: value.type, routine: giving(value) }]];
  });
  const tried: Local = { ...question.you, type: question.answer };
  const read = (local: Local): Node => ({ kind: "local", local, type: local.type, span });
  const legal: Node = {
    kind: "legal",
    question,
    asked: parameters.map(read),
    answer: read(tried),
    type: types.boolean,
    span,
  };
  return { terms: new Map(terms), allows: giving(legal, [tried]) };
}
