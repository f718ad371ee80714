import { Effect, type Step } from "../program/code.ts";
import { isVague, present, types, unranged } from "../program/types.ts";
import type { Expression, Statement, StatementOf } from "../syntax/ast.ts";
import { checkEliminate, checkSeats, checkSide, findRole } from "./asking.ts";
import { checkAddOrRemove, checkAssignment } from "./assignments.ts";
import { boundsOf, checkFor, checkIf, checkWhen, checkWhile } from "./branching.ts";
import { convert, quoted, totalOf } from "./convert.ts";
import { narration, noteEffect } from "./effects.ts";
import { checkExampleLine } from "./examples.ts";
import { check, checkAs, checkCondition, checkValue, checkWording } from "./expressions.ts";
import { mentionsIn } from "./mentions.ts";
import { assume, assuming, notePresent } from "./narrowing.ts";
import { isInvalid, not } from "./nodes.ts";
import { resolveType } from "./resolve-type.ts";
import { ignoreResult } from "./routines.ts";
import { read, type Scope } from "./scope.ts";
import { aroundRound } from "./setters.ts";
import { checkCountDown } from "./timers.ts";

/**
 * Whether the next line is reached. With `endsInCall`, a rule that always ends the match was called. A variant may
 * replace that rule, so the lines after the call get no warning.
 */
export const Flow = { goesOn: 0, endsInCall: 1, leaves: 2 } as const;
export type Flow = (typeof Flow)[keyof typeof Flow];

export interface Checked {
  readonly steps: Step[];
  readonly flow: Flow;
}

const goesOn = (...steps: Step[]): Checked => ({ steps, flow: Flow.goesOn });
const leaves = (step: Step): Checked => ({ steps: [step], flow: Flow.leaves });

export function checkBlock(scope: Scope, statements: readonly Statement[]): Checked {
  scope.checker.depth++;
  const checked = scope.block(() => checkLines(scope, statements));
  scope.checker.depth--;
  return checked;
}

export function checkLines(scope: Scope, statements: readonly Statement[]): Checked {
  const steps: Step[] = [];
  let flow: Flow = Flow.goesOn;
  let warned = false;
  for (const statement of statements) {
    const { span } = statement;
    if (flow === Flow.leaves && !warned && !scope.damaged && statement.kind !== "broken") {
      scope.report(
        "unreachable",
        span,
        "This line is never reached, because the lines above always leave before it.",
      );
      warned = true;
    }
    if (scope.context !== "example" && scope.context !== "strategy")
      steps.push({ kind: "mark", mark: scope.checker.mark("line", scope.routine.name, span), span });
    const checked = checkStatement(scope, statement);
    for (const step of checked.steps) steps.push(step);
    flow = Math.max(flow, checked.flow) as Flow;
  }
  return { steps, flow };
}

export function checkStatement(scope: Scope, statement: Statement): Checked {
  const { span } = statement;
  switch (statement.kind) {
    case "let":
      return goesOn(checkLet(scope, statement));
    case "assign":
      if (statement.given && scope.context !== "example") return checkExampleLine(scope, statement);
      return goesOn(...checkAssignment(scope, statement));
    case "add":
    case "remove":
      return goesOn(...checkAddOrRemove(scope, statement));
    case "do":
      return checkDo(scope, statement);
    case "if":
      return checkIf(scope, statement);
    case "when":
      return checkWhen(scope, statement);
    case "for":
      return checkFor(scope, statement);
    case "while":
      return checkWhile(scope, statement);
    case "count down":
      return goesOn(...checkCountDown(scope, statement));
    case "eliminate":
      return goesOn(checkEliminate(scope, statement));
    case "skip":
      if (scope.loops.length > 0) return leaves({ kind: "skip", span });
      scope.report(
        "not-allowed-here",
        span,
        "`skip` goes on to a loop's next turn, and this is not inside a loop.",
        {
          hint: "To leave the rule, write `stop`. The step that does nothing is `nothing`.",
        },
      );
      return goesOn();
    case "break": {
      const loop = scope.loops.at(-1);
      if (loop) loop.breaks = true;
      else
        scope.report("not-allowed-here", span, "`break` leaves a loop, and this is not inside one.", {
          hint: "To leave the rule, write `stop`.",
        });
      return loop ? leaves({ kind: "break", span }) : goesOn();
    }
    case "give":
      return leaves(checkGive(scope, statement));
    case "say":
    case "hint":
    case "tell":
    case "round":
    case "pause": {
      const { kind: how, text: written } = statement;
      const to = statement.to && checkSeats(scope, statement.to);
      const said =
        written && narration(scope, () => wordings(written).map((each) => checkWording(scope, each)));
      noteEffect(scope, how === "pause" ? Effect.ask : Effect.narrate, span);
      if (how === "tell" && said) scope.checker.tells.push(said);
      const step: Step = { kind: "narrate", how, to, text: said, span };
      return how === "round" ? goesOn(...aroundRound(scope, step)) : goesOn(step);
    }
    case "end": {
      const winner = statement.winner && checkSide(scope, statement.winner);
      noteEffect(scope, Effect.end, span);
      const ending = checkAs(scope, statement.ending, { kind: "member", of: scope.checker.endings });
      return leaves({ kind: "end", result: statement.result, winner, ending, span });
    }
    case "join": {
      const [who, side] = [checkAs(scope, statement.who, types.character), checkSide(scope, statement.side)];
      const role = findRole(scope.checker, statement.role);
      noteEffect(scope, Effect.lineUp, span);
      return role ? goesOn({ kind: "join", who, side, role, span }) : goesOn();
    }
    case "leave":
      noteEffect(scope, Effect.lineUp, span);
      return goesOn({ kind: "leave", who: checkAs(scope, statement.who, types.character), span });
    case "require": {
      const condition = checkCondition(scope, statement.condition);
      const message = assuming(scope, condition, false, () => checkAs(scope, statement.message, types.text));
      assume(scope, condition, true);
      noteEffect(scope, Effect.refuse, span);
      return goesOn({
        kind: "if",
        branches: [{ condition: not(condition), body: [{ kind: "fail", message, refusal: true, span }] }],
        otherwise: [],
        span,
      });
    }
    case "broken":
      scope.damaged = true;
      scope.loops.push({ breaks: false });
      checkBlock(scope, statement.body);
      scope.loops.pop();
      return goesOn();
    default:
      return checkExampleLine(scope, statement);
  }
}

function checkLet(scope: Scope, { name, type: syntax, value: written, span, doc }: StatementOf<"let">): Step {
  const declared = syntax && resolveType(scope.checker, syntax);
  let value = declared ? checkAs(scope, written, declared, `\`${name.text}\``) : checkValue(scope, written);
  const bounds = scope.isReassigned(name.text) ? undefined : boundsOf(value);
  if (!declared && present(value.type).kind === "roll") {
    // A plain number is quicker, and can be added to.
    const { withFaces, numbers, otherUses } = mentionsIn(scope.statements);
    if (!withFaces.has(name.text) || numbers.has(name.text)) value = totalOf(value);
    else if (value.kind === "roll") value.facesOnly = otherUses.get(name.text) === 0;
  }
  // What a test has shown about a value need not hold for what is put in its place later.
  const inferred = value.kind === "present" && scope.isReassigned(name.text) ? value.value.type : value.type;
  const type = declared ?? unranged(inferred);
  const local = scope.declare("local", name, type, { doc, open: isVague(type) });
  local.bounds = bounds;
  notePresent(scope, read(local, span), value);
  return { kind: "set", local, value, span };
}

function checkDo(scope: Scope, { expression, span }: StatementOf<"do">): Checked {
  const value = check(scope, expression);
  const doesSomething =
    value.kind === "call"
      ? !value.meaning
      : expression.kind === "take" || ["roll", "ask", "contest", "summon"].includes(value.kind);
  // `nothing` alone is the step that does nothing, for a case that needs none.
  if (!doesSomething && !isInvalid(value) && expression.kind !== "nothing") {
    const operator = expression.kind === "binary" ? expression.operator : "";
    const meant = operator === "is" ? "=" : /^[-+*/]$/.test(operator) ? `${operator}=` : undefined;
    scope.report("unused", span, `${quoted(span)} is worked out, but nothing is done with it.`, {
      hint: meant
        ? `To change a value, write \`${meant}\` instead of \`${operator}\`.`
        : "Keep it with `let`, or show it with `say`.",
    });
  }
  if (value.kind === "call") ignoreResult(scope.checker, value);
  const ends =
    value.kind === "call" ? !scope.checker.summaries.get(value.routine)!.returns : isInvalid(value);
  return { steps: [{ kind: "do", value, span }], flow: ends ? Flow.endsInCall : Flow.goesOn };
}

function checkGive(scope: Scope, { value: written, span }: StatementOf<"give">): Step {
  const { declaredResult } = scope;
  const step: Step & { kind: "give" } = { kind: "give", span };
  if (written && declaredResult?.kind === "void") {
    scope.report("not-allowed-here", span, "There is nothing here to `give` a value to.", {
      hint: "To leave without one, write `stop`.",
    });
    check(scope, written, types.invalid);
  } else if (written) {
    const value = checkValue(
      scope,
      written,
      declaredResult ?? scope.gives.find((give) => give.value)?.value!.type,
    );
    step.value = declaredResult ? convert(scope, value, declaredResult) : value;
  }
  scope.gives.push(step);
  return step;
}

/** `say "a" or "b"` has two wordings. */
function wordings(expression: Expression): Expression[] {
  const later: Expression[] = [];
  for (
    ;
    expression.kind === "binary" && expression.operator === "or" && expression.right.kind === "text";
    expression = expression.left
  )
    later.push(expression.right);
  return [expression, ...later.reverse()];
}
