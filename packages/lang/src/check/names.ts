// What a bare name stands for.
import { listedNames } from "../diagnostics/wording.ts";
import type { Node } from "../program/code.ts";
import type { Field, Kind, KindMember } from "../program/program.ts";
import { fits, isVague, listOf, present, type Type, types, typeText } from "../program/types.ts";
import type { Span } from "../source/source-file.ts";
import type { Expression, Name } from "../syntax/ast.ts";
import { checkOptions, checkUsual } from "./calls.ts";
import { type Global, invalid } from "./checker.ts";
import { buildChoice, findChoice } from "./choices.ts";
import { readField, typeOfField } from "./fields.ts";
import { constant, theMatch } from "./nodes.ts";
import { read, type Scope, type Variable } from "./scope.ts";
import { checkTold } from "./told.ts";
import { unknownName } from "./unknown-names.ts";

/** The name stands for something without any help from the type that is expected. */
export function standsAlone(scope: Scope, expression: Expression): boolean {
  if (expression.kind === "list") return expression.items.every((item) => standsAlone(scope, item));
  if (expression.kind !== "name") return true;
  const { text } = expression.name;
  const { globals, members, holders } = scope.checker;
  if (scope.find(text) || globals.has(text) || (scope.self && holders[scope.self.owner].fields.has(text)))
    return true;
  return members.has(text) ? members.get(text)!.length === 1 : !!builtInField(scope, text);
}

function builtInField(scope: Scope, name: string): Field | undefined {
  const { holders } = scope.checker;
  return (scope.self && holders[scope.self.owner].builtIn.get(name)) ?? holders.state.builtIn.get(name);
}

export function checkName(scope: Scope, name: Name, expected?: Type, reads = true): Node {
  const { checker, self } = scope;
  const wanted = expected && present(expected);
  const wantedMember = wanted?.kind === "member" ? wanted.of.members.get(name.text) : undefined;
  const variable = scope.find(name.text);
  const ownField = self && checker.holders[self.owner].fields.get(name.text);
  const global = checker.globals.get(name.text);

  // A nearer name of the wrong type does not hide the member that plainly belongs here.
  const nearer = variable?.local.type ?? ownField ?? (global?.kind === "field" ? global.field : undefined);
  if (wanted?.kind === "member" && wantedMember) {
    const type = nearer && ("storage" in nearer ? typeOfField(scope, nearer) : nearer);
    if (!type || !fits(present(type), wanted)) return memberNode(scope, wanted.of, wantedMember, name.span);
  }
  const choice = findChoice(
    scope,
    name.text,
    expected,
    !nearer && !global && !checker.members.has(name.text) && !builtInField(scope, name.text),
  );
  if (choice && !(variable && fits(present(variable.local.type), choice.type)))
    return buildChoice(scope, choice, name, [], name.span);
  if (variable) return readVariable(scope, variable, name, reads);
  if (ownField) return readField(scope, read(self.local, name.span), ownField, name, name.span, reads);
  if (global) return readGlobal(scope, global, name, reads);

  const builtIn = builtInField(scope, name.text);
  const members = checker.members.get(name.text) ?? [];
  if (builtIn && (members.length === 0 || (wanted && wanted.kind !== "member"))) {
    return readField(
      scope,
      builtIn.owner === "state" ? theMatch(name.span) : read(self!.local, name.span),
      builtIn,
      name,
      name.span,
    );
  }
  if (members.length === 1) return memberNode(scope, members[0]!.of, members[0]!.member, name.span);
  if (members.length > 1) {
    if (wanted?.kind === "invalid") return invalid(name.span);
    const text = `${members[0]!.of.name}.${name.text}`;
    scope.report(
      "ambiguous-name",
      name.span,
      `\`${name.text}\` is a member of ${listedNames(members.map(({ of }) => of.name))}.`,
      { hint: `Say which, as in \`${text}\`.`, fix: { span: name.span, text } },
    );
    return invalid(name.span);
  }
  if (name.text === "usual") return checkUsual(scope, name, undefined, name.span);
  if (name.text === "options" && scope.answering) return checkOptions(scope, name.span);
  if (name.text === "told" && scope.answering) return checkTold(scope, name.span);
  return unknownName(scope, name, wanted);
}

function readVariable(scope: Scope, variable: Variable, name: Name, reads: boolean): Node {
  const { local } = variable;
  scope.checker.refer(name.span, variable.definition ?? local.definition, reads);
  if (reads && variable.open && isVague(local.type)) {
    const example =
      local.type.kind === "nothing"
        ? "character or nothing = nothing"
        : `${typeText(local.type).replace("map of …", "map of character").replaceAll("…", "number")} = ${local.type.kind === "map" ? "{}" : "[]"}`;
    scope.report("needs-type", local.definition.span!, `It is not clear what \`${name.text}\` will hold.`, {
      hint: `Give its type, as in \`let ${name.text}: ${example}\`.`,
    });
    local.type = types.invalid;
  }
  if (reads) variable.open = false;
  scope.summary.locals.add(local);
  return read(local, name.span);
}

function readGlobal(scope: Scope, global: Global, name: Name, reads: boolean): Node {
  if (global.kind === "field")
    return readField(scope, theMatch(name.span), global.field, name, name.span, reads);
  scope.checker.refer(name.span, global.definition);
  if (global.kind === "kind") return allMembers(global.of, name.span);
  return { ...(global.value() ?? scope.checker.reportCycle(name)), span: name.span };
}

export function allMembers(kind: Kind, span: Span): Node {
  return constant(
    Array.from(kind.members.values(), (member) => member.index),
    listOf({ kind: "member", of: kind }),
    span,
  );
}

export function memberNode(scope: Scope, kind: Kind, member: KindMember, span: Span): Node {
  scope.checker.refer(span, member.definition);
  return constant(member.index, { kind: "member", of: kind }, span);
}
