// Checked code: every name resolved, every conversion spelled out, and the shorthands reduced to a few forms.
import type { Span } from "../source/source-file.ts";
import type { AskManner } from "../syntax/ast.ts";
import type { OperationName } from "../values/operations.ts";
import type { Value } from "../values/value.ts";
import type { Action, Column, Definition, Field, Role, Sample } from "./program.ts";
import type { Question } from "./question.ts";
import type { Range, Type } from "./types.ts";

export interface Local {
  readonly definition: Definition;
  type: Type;
  /** What the roll that it holds can come to. */
  bounds?: Range;
  /** For an `it`, its offset in the file. That tells one `it` from another, since none has a declaration. */
  bound?: number;
  /** It is a question's parameter that can hold a secret, which the prompt does not show. */
  holdsSecret?: boolean;
}

/** A rule, or any other piece of code that runs: a field's value, a table, a question's prompt. */
export interface Routine {
  /** As named in the chain of rules of an error. */
  readonly name: string;
  readonly span: Span;
  readonly parameters: Local[];
  body: Step[];
  result: Type;
  /** It can call itself, directly or through other routines. */
  recursive: boolean;
  /** What it and all that it calls may do: a set of `Effect` bits. */
  effects: number;
  /** The rule that this one stands in for, adding its triggers or choosing among its members' own versions. */
  wraps?: Routine;
}

export const Effect = { roll: 1, ask: 2, change: 4, narrate: 8, end: 16, refuse: 32, lineUp: 64 } as const;

export type Node = {
  readonly type: Type;
  readonly span: Span;
  /** It was written in `revealed(…)`, so any secret in it is meant to show. */
  readonly isRevealed?: boolean;
} & (
  | { kind: "constant"; value: Value }
  | { kind: "local"; local: Local }
  /** With `orNothing`, a field that has no value yet gives `nothing` instead of a fault. */
  | { kind: "field"; target: Node; field: Field; orNothing?: boolean }
  | { kind: "part"; target: Node; slot: number }
  | { kind: "column"; member: Node; column: Column }
  /** With `soft`, a result that is missing is no fault, and the nearest `otherwise` gives the value instead. */
  | { kind: "operation"; name: OperationName; operands: Node[]; soft?: boolean }
  /** A list or a record. */
  | { kind: "gather"; items: Node[] }
  /** Runs the steps, and then gives the value. The steps never leave the block. */
  | { kind: "block"; steps: Step[]; value: Node }
  | { kind: "text"; parts: Node[] }
  | { kind: "not"; operand: Node }
  | { kind: "and" | "or"; left: Node; right: Node }
  /** `same` is for values without parts. The others order numbers and members. */
  | { kind: "compare"; operator: "same" | "<" | "<="; left: Node; right: Node; swapped?: boolean }
  | { kind: "if"; condition: Node; then: Node; otherwise: Node }
  | { kind: "otherwise"; value: Node; fallback: Node }
  | { kind: "present"; value: Node; soft: boolean }
  /** Checks the value against the ranges in its type. */
  | { kind: "ranged"; value: Node; what: string }
  /** With `meaning`, the call stands for reading a `means` field. */
  | { kind: "call"; routine: Routine; args: Node[]; meaning?: boolean }
  /** With `then`, the result is that operation on the source and on what `each` gathered. */
  | {
      kind: "loop";
      mode: "filter" | "each" | "all" | "any";
      local: Local;
      source: Node;
      body: Node;
      then?: OperationName;
    }
  | { kind: "roll"; dice: Node; who?: Node; label?: Narration; secretly: boolean; facesOnly?: boolean }
  | { kind: "shuffle"; list: Node }
  | { kind: "ask"; question: Question; args: Node[]; seats: Node; offer: boolean; manner: AskManner }
  | { kind: "contest"; call: Node }
  /** Whether a call of the trigger's routine is under way, with this holder as its first argument. */
  | { kind: "running"; routine: Routine; holder: Node }
  /** A line that was typed as an answer to the question, without the orders in it. */
  | { kind: "prose"; question: Question; line: Node }
  | { kind: "summon"; sample: Sample; side: Node; role: Role }
  /** In a strategy: the legal answers, or with `answer` whether that one is legal. `asked` is the seat and the arguments. */
  | { kind: "legal"; question: Question; asked: Node[]; answer?: Node }
);

export type NodeOf<Kind extends Node["kind"]> = Node & { kind: Kind };

/** Commentary. Building its text is skipped when nobody listens, as in a simulation. */
export interface Narration {
  /** Several wordings take turns. */
  readonly wordings: Node[];
  /** Set when building it rolls, asks or changes something, and so cannot be skipped. */
  matters: boolean;
}

/** A place that coverage and simulation count the visits to. */
export interface Mark {
  readonly index: number;
  readonly what: "rule" | "line" | "row";
  /** The rule, table or kind that it is in. */
  readonly owner: string;
  readonly span: Span;
}

export type Step = { readonly span: Span } & (
  | { kind: "mark"; mark: Mark }
  | { kind: "set"; local: Local; value: Node }
  | { kind: "store"; target: Node; field: Field; value: Node }
  | { kind: "do"; value: Node }
  | { kind: "if"; branches: { condition: Node; body: Step[] }[]; otherwise: Step[] }
  | { kind: "for"; local: Local; source: Node; body: Step[] }
  | { kind: "while"; condition?: Node; body: Step[] }
  | { kind: "break" | "skip" }
  | { kind: "give"; value?: Node }
  | { kind: "narrate"; how: "say" | "hint" | "tell" | "round" | "pause"; to?: Node; text?: Narration }
  | { kind: "end"; result: "win" | "draw" | "no contest"; winner?: Node; ending: Node }
  | { kind: "join"; who: Node; side: Node; role: Role }
  | { kind: "leave"; who: Node }
  /** `who` is a list of characters or a list of sides. */
  | { kind: "eliminate"; who: Node; ending: Node }
  /** A `refusal` is the rules saying no. Anything else is a fault in the rules. */
  | { kind: "fail"; message: Node; refusal: boolean }
  // In examples only
  /** Works out every field that the example has not given, now that it has given the lasting ones. */
  | { kind: "settle" }
  | { kind: "play"; what: "match" | "create" | "sheet" | Action | Step[]; as?: Node }
  | { kind: "script"; command: ScriptCommand; operands: Node[] }
);

/** What an example asks of whoever runs it. */
export type ScriptCommand =
  | { kind: "dice" | "shuffle" | "answers" | "types" | "passes" }
  /** The example has given this lasting field of the operand a value of its own. */
  | { kind: "given"; field: Field }
  /** The first operand now belongs to the second. */
  | { kind: "player" }
  /** The operands are the message alone. */
  | { kind: "failed" }
  | { kind: "said" | "told" | "refused" | "asked"; negated: boolean };
