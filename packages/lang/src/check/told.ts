// `told`, with which a strategy hears what `tell` has said to its seat.
import type { Node } from "../program/code.ts";
import { listOf, types } from "../program/types.ts";
import type { Span } from "../source/source-file.ts";
import { builtInField } from "./built-ins.ts";
import type { Checker } from "./checker.ts";
import { constant, isNothing, peek } from "./nodes.ts";
import type { Scope } from "./scope.ts";

const lines = listOf(types.text);

export function checkTold({ checker, answering }: Scope, span: Span): Node {
  checker.toldField ??= builtInField(checker, "character", { role: "field", name: "" }, lines);
  const stored = { ...peek(answering!.asked[0]!, checker.toldField), span };
  return {
    kind: "if",
    condition: isNothing(stored),
    then: constant([], lines, span),
    otherwise: stored,
    type: lines,
    span,
  };
}

/** A simulation builds no text that nobody hears, so these are built only in a game where some strategy listens. */
export function keepToldLines({ toldField, tells }: Checker): void {
  if (toldField) for (const narration of tells) narration.matters = true;
}
