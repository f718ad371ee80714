import type { Node } from "../program/code.ts";
import { common, isDay, listOf, present, type Type, types, typeWords, unranged } from "../program/types.ts";
import { type Span, textOf } from "../source/source-file.ts";
import type { Expression, ExpressionOf } from "../syntax/ast.ts";
import { invalid } from "./checker.ts";
import { checkIsOption } from "./choices.ts";
import { convert, plain, quoted, sure, totalOf, unify, wrongType } from "./convert.ts";
import { diceOperation } from "./dice.ts";
import { check, checkAs, checkCondition, checkValue } from "./expressions.ts";
import { standsAlone } from "./names.ts";
import { assuming } from "./narrowing.ts";
import { equals, isInvalid, not, operate } from "./nodes.ts";
import type { Scope } from "./scope.ts";

const arithmeticNames = { "+": "add", "-": "subtract", "*": "multiply", "/": "divide" } as const;

export function checkUnary(scope: Scope, { operator, operand, span }: ExpressionOf<"unary">): Node {
  if (operator === "not") return not(checkCondition(scope, operand), span);
  const node = plain(scope, check(scope, operand));
  if (node.type.kind === "dice")
    return operator === "+" ? node : diceOperation(scope, "negate", [node], span);
  const number = convert(scope, node, types.number);
  return operator === "+" ? { ...number, span } : operate(scope, "negate", [number], types.number, span);
}

export function checkBinary(scope: Scope, expression: ExpressionOf<"binary">, expected?: Type): Node {
  const { operator, span } = expression;
  switch (operator) {
    case "and":
    case "or": {
      const left = checkCondition(scope, expression.left);
      const right = assuming(scope, left, operator === "and", () =>
        checkSecondCondition(scope, left, expression.right),
      );
      return { kind: operator, left, right, type: types.boolean, span };
    }
    case "is":
      return checkEquality(scope, expression);
    case "is not":
      return not(checkEquality(scope, expression));
    case "in":
      return checkMembership(scope, expression);
    case "not in":
      return not(checkMembership(scope, expression));
    case "<":
    case "<=":
    case ">":
    case ">=": {
      const [left, right] = checkPair(scope, expression).map((node) => plain(scope, node)) as [Node, Node];
      const type = left.type.kind === "member" || isInvalid(left) ? left.type : types.number;
      const first = convert(scope, left, type);
      const second = isInvalid(first) ? first : convert(scope, right, type);
      return {
        kind: "compare",
        operator: operator.length === 1 ? "<" : "<=",
        swapped: operator.startsWith(">"),
        left: first,
        right: second,
        type: types.boolean,
        span,
      };
    }
    default: {
      const [left, right] = checkPair(
        scope,
        expression,
        expected && present(expected).kind === "list" ? expected : undefined,
      );
      return arithmetic(scope, operator, left, right, span);
    }
  }
}

/** Catches `area is head or leg`. */
function checkSecondCondition(scope: Scope, left: Node, expression: Expression): Node {
  const right = check(scope, expression, types.boolean);
  const isShorthand = left.kind === "compare" && right.kind === "constant" && right.type.kind === "member";
  if (!isShorthand) return convert(scope, right, types.boolean);
  return wrongType(scope, right, "a whole test", {
    hint: "Repeat the first part, or list the choices, as in `x in [a, b]`.",
  });
}

/** Each side tells which kind a bare name on the other is a member of. */
function checkPair(scope: Scope, { left, right }: ExpressionOf<"binary">, expected?: Type): [Node, Node] {
  if (!expected && !standsAlone(scope, left) && standsAlone(scope, right)) {
    const second = checkValue(scope, right);
    return [checkValue(scope, left, second.type), second];
  }
  const first = checkValue(scope, left, expected);
  return [first, checkValue(scope, right, expected ?? first.type)];
}

export function arithmetic(
  scope: Scope,
  operator: keyof typeof arithmeticNames,
  first: Node,
  second: Node,
  span: Span,
): Node {
  const [left, right] = [plain(scope, first), plain(scope, second)];
  if (isInvalid(left) || isInvalid(right)) return invalid(span);
  if (operator === "+" && left.type.kind === "text")
    return operate(scope, "joinTexts", [left, convert(scope, right, types.text)], types.text, span);
  if (operator === "+" && left.type.kind === "list") {
    if (right.type.kind !== "list")
      return wrongType(scope, right, "a list", {
        hint: "To join one item on, put it in square brackets, or use `add … to …`.",
      });
    const { nodes, type } = unify(scope, [left, right]);
    return operate(scope, "joinLists", nodes, type, span);
  }
  const [list, times] = left.type.kind === "list" ? [left, right] : [right, left];
  if (operator === "*" && list.type.kind === "list" && times.type.kind === "number") {
    const items = textOf(list.span).replace(/^\(([^()]*)\)$/, "$1");
    return wrongType(scope, list, "a number", {
      hint: `To repeat a list, write \`repeated(${items}, ${textOf(times.span)})\`.`,
    });
  }
  if (left.type.kind === "dice" || right.type.kind === "dice")
    return diceOperation(scope, operator, [left, right], span);
  const number = convert(scope, left, types.number);
  const movesDay =
    operator === "+"
      ? isDay(left.type) !== isDay(right.type)
      : operator === "-" && isDay(left.type) && !isDay(right.type);
  return operate(
    scope,
    arithmeticNames[operator],
    [number, isInvalid(number) ? number : convert(scope, right, types.number)],
    movesDay ? types.day : types.number,
    span,
  );
}

/** A value that a test has shown to be there may be tested again. */
function untested(node: Node): Node {
  return node.kind === "present" && !node.soft ? node.value : node;
}

function checkEquality(scope: Scope, expression: ExpressionOf<"binary">): Node {
  const option = checkIsOption(scope, expression);
  if (option) return option;
  const pair = checkPair(scope, expression);
  const hasNothing = pair.some((node) => node.type.kind === "nothing");
  const [left, right] = pair.map((node) => (hasNothing ? untested(node) : totalOf(node))) as [Node, Node];
  const other = left.type.kind === "nothing" ? right : left;
  if (hasNothing && !["optional", "nothing", "invalid"].includes(other.type.kind)) {
    const isLookUp = other.kind === "operation" && other.name === "lookUp";
    scope.report(
      "wrong-type",
      expression.span,
      `${quoted(other.span)} is ${typeWords(other.type)}, and is never \`nothing\`.`,
      { hint: isLookUp ? "To test whether a map has a key, write `key in map`." : undefined },
    );
  } else if (
    (left.type.kind === "dice") !== (right.type.kind === "dice") &&
    !hasNothing &&
    !pair.some(isInvalid)
  ) {
    wrongType(scope, left.type.kind === "dice" ? left : right, "a number");
  } else if (!common(left.type, right.type)) {
    const hint =
      expression.right.kind === "range" ? "To test a range, write `in` instead of `is`." : undefined;
    scope.report(
      "wrong-type",
      expression.span,
      `This compares ${typeWords(left.type)} with ${typeWords(right.type)}, which are never the same.`,
      { hint },
    );
  }
  return equals(left, right, expression.span);
}

function checkMembership(scope: Scope, { left, right, span }: ExpressionOf<"binary">): Node {
  if (right.kind === "range") {
    const ends = [left, right.from].map((each) => checkAs(scope, each, types.number));
    if (right.to)
      return operate(
        scope,
        "between",
        [...ends, checkAs(scope, right.to, types.number)],
        types.boolean,
        span,
      );
    return {
      kind: "compare",
      operator: "<=",
      swapped: true,
      left: ends[0]!,
      right: ends[1]!,
      type: types.boolean,
      span,
    };
  }
  const early =
    right.kind === "list" && (left.kind !== "name" || standsAlone(scope, left))
      ? checkValue(scope, left)
      : undefined;
  const collection = sure(scope, check(scope, right, early && listOf(early.type)));
  const { type } = collection;
  if (type.kind === "text")
    return operate(scope, "hasWords", [collection, checkAs(scope, left, types.text)], types.boolean, span);
  const itemType = type.kind === "list" ? type.item : type.kind === "map" ? type.key : types.invalid;
  const item = totalOf(early ?? checkValue(scope, left, itemType));
  if (type.kind !== "list" && type.kind !== "map") return wrongType(scope, collection, "a list or a map");
  if (!common(item.type, itemType)) return wrongType(scope, item, typeWords(unranged(itemType)));
  return {
    kind: "operation",
    name: type.kind === "map" ? "hasKey" : "contains",
    operands: [collection, item],
    type: types.boolean,
    span,
  };
}
