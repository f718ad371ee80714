// Rules, and the procedures that are written like them: the match, `create` and actions.
import { counted } from "../diagnostics/wording.ts";
import type { Local, Node, NodeOf, Routine, Step } from "../program/code.ts";
import { spaced } from "../program/program.ts";
import { common, fits, optional, type Type, types, typeText, typeWords } from "../program/types.ts";
import { type Declared, inForce } from "../rules/merge.ts";
import type { Span } from "../source/source-file.ts";
import type { DeclarationOf, Parameter, Statement } from "../syntax/ast.ts";
import { type Checker, definitionsOf, type Later } from "./checker.ts";
import { components } from "./components.ts";
import { unify } from "./convert.ts";
import { type Context, noteCall } from "./effects.ts";
import { mentionsIn } from "./mentions.ts";
import { constant, perform } from "./nodes.ts";
import { parameterType, resolveType } from "./resolve-type.ts";
import { builtInLocal, Scope } from "./scope.ts";
import { checkLines, Flow } from "./statements.ts";
import { withTriggers } from "./trigger-calls.ts";

export interface Unfinished {
  readonly scope: Scope;
  /** The calls that use its value, each with the type that was assumed, if one could be. */
  readonly uses: Map<Span, Type | undefined>;
}

/** For a rule that calls itself, the type of the `give` lines seen so far. `finishRule` makes sure that it holds. */
export function resultSoFar(checker: Checker, routine: Routine, call: Span): Type {
  const unfinished = checker.unfinished.get(routine.wraps ?? routine);
  if (!unfinished) return (routine.wraps ?? routine).result;
  const { scope, uses } = unfinished;
  const given = scope.gives.flatMap((give) => give.value?.type ?? []);
  const type =
    scope.declaredResult ??
    (given.length === 0 ? types.invalid : given.reduce((a, b) => common(a, b) ?? types.invalid, types.empty));
  if (!scope.declaredResult) uses.set(call, given.length === 0 ? undefined : type);
  return type;
}

/** Notes that nothing is done with the call's value, so its type need not be known yet. */
export function ignoreResult(checker: Checker, { routine, span }: NodeOf<"call">): void {
  checker.unfinished.get(routine.wraps ?? routine)?.uses.delete(span);
}

/** Checks the lines of a routine. Gives whether its end can be reached. */
export function checkBody(scope: Scope, statements: readonly Statement[]): boolean {
  scope.statements = statements;
  const { steps, flow } = checkLines(scope, statements);
  scope.routine.body = steps;
  scope.summary.returns = flow === Flow.goesOn || scope.gives.length > 0 || scope.damaged;
  return flow === Flow.goesOn;
}

function finishRule(scope: Scope, reachesEnd: boolean): void {
  const { routine, declaredResult } = scope;
  const valued = scope.gives.filter((give) => give.value);
  const mayGiveNone = reachesEnd || valued.length < scope.gives.length;
  if (declaredResult) {
    routine.result = declaredResult;
    if (
      mayGiveNone &&
      declaredResult.kind !== "void" &&
      !fits(types.nothing, declaredResult) &&
      !scope.damaged
    ) {
      scope.report(
        "maybe-nothing",
        routine.span,
        `\`${routine.name}\` can end without giving ${typeWords(declaredResult)}.`,
        { hint: "End every path through it with `give`." },
      );
    }
  } else if (valued.length > 0) {
    const { nodes, type } = unify(
      scope,
      valued.map((give) => give.value!),
    );
    valued.forEach((give, index) => (give.value = nodes[index]));
    routine.result = mayGiveNone ? optional(type) : type;
  }
  if (scope.damaged && !declaredResult) routine.result = types.invalid;
  if (routine.result.kind !== "void") {
    const nothing = constant(null, types.nothing, routine.span);
    for (const give of scope.gives) give.value ??= nothing;
    routine.body.push({ kind: "give", value: nothing, span: routine.span });
  }
  for (const [span, assumed] of scope.checker.unfinished.get(routine)!.uses) {
    if (
      scope.damaged ||
      (assumed && (routine.result.kind === "invalid" || typeText(assumed) === typeText(routine.result)))
    )
      continue;
    const example = ["void", "invalid"].includes(routine.result.kind) ? "number" : typeText(routine.result);
    scope.report(
      "needs-type",
      span,
      `\`${routine.name}\` uses its own result here, so it must say what it gives.`,
      { hint: `End its first line with \`gives ${example}\`, or whatever type it gives.` },
    );
  }
}

/** Checks the lines of a rule whose parameters are declared, and settles what it gives. */
export function checkRuleBody(scope: Scope, body: readonly Statement[]): void {
  const { checker, routine } = scope;
  const { name, span } = routine;
  checker.unfinished.set(routine, { scope, uses: new Map() });
  finishRule(scope, checkBody(scope, body));
  checker.unfinished.delete(routine);
  routine.body.unshift({ kind: "mark", mark: checker.mark("rule", name, span), span });
}

/**
 * A routine that takes and gives what `inner` does. Its steps are built last, when `inner` is finished, so that they
 * can use what it gives and can call it in a circle.
 */
export function wrapped(
  checker: Checker,
  inner: Later<Routine>,
  steps: (scope: Scope, inner: Routine) => Step[],
  alwaysRuns = false,
): Later<Routine> {
  let scope: Scope | undefined;
  const wrapper = (): Routine => {
    const own = inner()!;
    scope ??= scopeLike(checker, own);
    scope.summary.returns = !alwaysRuns || checker.summaries.get(own)!.returns;
    return Object.assign(scope.routine, { wraps: own, result: own.result });
  };
  checker.later(() => (wrapper().body = steps(scope!, inner()!)));
  return wrapper;
}

/** The scope of a new routine that takes and gives what `model` does. */
export function scopeLike(checker: Checker, model: Routine): Scope {
  const scope = new Scope(checker, model.name, model.span, "rule");
  scope.routine.parameters.push(...model.parameters);
  scope.routine.result = model.result;
  return scope;
}

/** Calls the routine, and leaves with what it gives. */
export function handOver(scope: Scope, routine: Routine, args: Node[]): Step[] {
  const { span } = scope.routine;
  const value = noteCall(scope, routine, args, span);
  return routine.result.kind === "void"
    ? [perform(value), { kind: "give", span }]
    : [{ kind: "give", value, span }];
}

/** Declares parameters that stand for a rule's own, and so have their types. Any that are left out get no name. */
export function declareLike(
  scope: Scope,
  written: readonly Parameter[],
  model: readonly Local[],
  rule: string,
): Local[] {
  const extra = written[model.length];
  if (extra) {
    scope.report(
      "wrong-arguments",
      extra.name.span,
      `\`${rule}\` takes ${counted(model.length, "value")}, but this names ${written.length}.`,
      {
        hint: `Write \`${rule}(${model.map(({ definition }) => definition.name).join(", ")})\`.`,
      },
    );
    for (const { name } of written.slice(model.length)) scope.declare("parameter", name, types.invalid);
  }
  return model.map(({ type }, position) => {
    const { name, type: syntax } = written[position] ?? {};
    const declared = syntax && resolveType(scope.checker, syntax);
    if (declared && !(fits(declared, type) && fits(type, declared)))
      scope.report("wrong-type", syntax.span, `In \`${rule}\` this is ${typeWords(type)}.`, {
        hint: "Leave the type out.",
      });
    return name ? scope.declare("parameter", name, type) : builtInLocal("", type);
  });
}

function declareRule(checker: Checker, entry: Declared<"rule">): Later<Routine> {
  const definition = checker.defineDeclared("rule", entry);
  const version = (position: number): Later<Routine> => {
    const declaration = entry.versions[position]!;
    let routine: Routine | undefined;
    return () => {
      if (routine) return routine;
      // A parameter's type may be a form whose `require` calls this rule, which is then checked from in there.
      const parameterTypes = declaration.parameters.map((parameter) => parameterType(checker, parameter));
      const result = declaration.result && resolveType(checker, declaration.result);
      if (routine) return routine;
      const scope = new Scope(checker, entry.name, declaration.span, "rule");
      routine = scope.routine;
      routine.parameters.push(
        ...declaration.parameters.map(({ name }, at) =>
          scope.declare("parameter", name, parameterTypes[at]!),
        ),
      );
      scope.declaredResult = result;
      if (position > 0) scope.usual = version(position - 1);
      checkRuleBody(scope, declaration.body);
      definition.parameters = definitionsOf(routine.parameters);
      definition.type = routine.result;
      return routine;
    };
  };
  const own = version(entry.versions.length - 1);
  const triggers = checker.triggers.filter(({ declaration }) => declaration.rule?.text === entry.name);
  for (const { declaration } of triggers) checker.refer(declaration.rule!.span, definition, false);
  const alwaysRuns = triggers.every(({ declaration }) => declaration.moment !== "instead of");
  const routine =
    triggers.length === 0
      ? own
      : wrapped(checker, own, (scope, rule) => withTriggers(scope, rule, triggers), alwaysRuns);
  checker.claim(checker.callables, { kind: "routine", definition, routine });
  return routine;
}

/** These rules and all that they call, each after those that it calls, so that a long chain does not nest the checker. */
export function inCheckingOrder(checker: Checker, names: Iterable<string>): string[] {
  const entries = checker.merged.entries.rule;
  const called = (name: string): string[] =>
    entries
      .get(name)!
      .versions.flatMap(({ body }) => [...mentionsIn(body).calls].filter((each) => entries.has(each)));
  return components(names, called).flat();
}

export function declareRules(checker: Checker): void {
  const entries = checker.merged.entries.rule;
  const routines = new Map(Array.from(entries, ([name, entry]) => [name, declareRule(checker, entry)]));
  for (const name of inCheckingOrder(checker, entries.keys())) checker.agenda.push(routines.get(name)!);
}

type Procedure = DeclarationOf<"match" | "before match" | "after match" | "create" | "action">;

/** `versions` ends with the one to check, after any that `usual` can reach. */
export function checkProcedure(checker: Checker, versions: readonly Procedure[], context: Context): Routine {
  const declaration = versions.at(-1)!;
  const scope = new Scope(
    checker,
    declaration.kind === "action" ? declaration.name.text : declaration.kind,
    declaration.span,
    context,
  );
  scope.declaredResult = types.void;
  const hasCharacter = (each: Procedure): boolean =>
    each.kind === "create" || (each.kind === "action" && each.by === "player");
  if (hasCharacter(declaration))
    scope.routine.parameters.push(
      scope.provide(
        "you",
        types.character,
        declaration.kind === "create" ? "The new character." : "The character that acts.",
      ),
    );
  let earlier: Routine | undefined;
  if (versions.length > 1 && hasCharacter(versions.at(-2)!) === hasCharacter(declaration))
    scope.usual = () => (earlier ??= checkProcedure(checker, versions.slice(0, -1), context));
  checkBody(scope, declaration.body);
  if (declaration.kind === "match" && scope.summary.returns && !scope.damaged) {
    checker.report("no-result", declaration.span, "The match can reach its last line with no result.", {
      hint: "End every path through it with `win`, `draw` or `no contest`.",
    });
  }
  return scope.routine;
}

export function checkActions(checker: Checker): void {
  for (const [name, entry] of checker.merged.entries.action) {
    const { title, by } = inForce(entry);
    const definition = checker.defineDeclared("action", entry);
    checker.actions.set(name, {
      definition,
      title: title ?? spaced(name),
      by,
      routine: checkProcedure(checker, entry.versions, "action"),
    });
  }
}
