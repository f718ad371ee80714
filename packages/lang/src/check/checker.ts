import { type Advice, type Diagnostic, type Report, reportTo } from "../diagnostics/diagnostic.ts";
import { didYouMean } from "../diagnostics/wording.ts";
import { limits } from "../limits.ts";
import type { Mark, Narration, Node, Routine } from "../program/code.ts";
import type {
  Action,
  Definition,
  Field,
  Holder,
  Kind,
  KindMember,
  Owner,
  RecordShape,
  Sample,
  Seat,
  Sides,
  Table,
} from "../program/program.ts";
import type { Question } from "../program/question.ts";
import { type Type, types } from "../program/types.ts";
import type { Rules } from "../rules/load.ts";
import { type Declared, docOf, type Merged } from "../rules/merge.ts";
import { placeOf, type Span } from "../source/source-file.ts";
import type { Expression, Name } from "../syntax/ast.ts";
import { type Budget, Fault } from "../values/fault.ts";
import type { EffectSummary } from "./effects.ts";
import type { Unfinished } from "./routines.ts";
import type { WrittenTrigger } from "./triggers.ts";

/** What checking learned about the text, for the editor and for finding what is unused. */
export interface Index {
  readonly definitions: Definition[];
  /** `reads` is false where a name is only declared, replaced or assigned to. */
  readonly references: { span: Span; definition: Definition; reads: boolean }[];
  /** Each name that stands for nothing, with what could have stood there, likeliest first. */
  readonly unknowns: { span: Span; candidates: readonly Definition[] }[];
  readonly nodes: Map<Expression, Node>;
}

/** Something that is checked when first needed. It gives nothing while it is still being checked. */
export type Later<Result> = () => Result | undefined;

/** What can be written before brackets. */
export type Callable = { readonly definition: Definition } & (
  | { kind: "routine"; routine: Later<Routine> }
  | { kind: "record"; shape: Later<RecordShape> }
  | { kind: "question"; question: Later<Question> }
);

/** What a name means in any rule. */
export type Global = { readonly definition: Definition } & (
  { kind: "field"; field: Field } | { kind: "kind"; of: Kind } | { kind: "die"; value: Later<Node> }
);

/** The state of checking one game. The stages in this folder fill it in. */
export class Checker {
  readonly diagnostics: Diagnostic[] = [];
  readonly report: Report = reportTo(this.diagnostics);
  readonly index: Index = { definitions: [], references: [], unknowns: [], nodes: new Map() };

  readonly globals = new Map<string, Global>();
  readonly callables = new Map<string, Callable>();
  readonly typeNames = new Map<string, { definition: Definition; type: Later<Type> }>();
  readonly kinds = new Map<string, Kind>();
  /** Every member of every kind, by its name. */
  readonly members = new Map<string, { of: Kind; member: KindMember }[]>();
  readonly tables = new Map<string, Table>();
  readonly samples = new Map<string, Sample>();
  readonly actions = new Map<string, Action>();
  readonly holders = Object.fromEntries(
    (["character", "side", "player", "state"] as const).map((owner) => [
      owner,
      { fields: new Map(), builtIn: new Map(), size: 0, requirements: [], statuses: [], meters: [] },
    ]),
  ) as unknown as Record<Owner, Holder>;
  sides!: Sides;
  endings!: Kind;
  outcome!: RecordShape;
  usualLineUp?: Seat[];
  toldField?: Field;
  /** The text of every `tell`. */
  readonly tells: Narration[] = [];

  /** In the order that they fire. */
  readonly triggers: WrittenTrigger[] = [];
  /** For each kind, what runs a member's rule of each name. */
  readonly memberRules = new Map<Kind, Map<string, Later<Routine>>>();
  /** The questions that have a choice of each name. */
  readonly choiceNames = new Map<string, Later<Question>[]>();
  /** What a `round` step runs, if the game has triggers or timers for it. */
  readonly roundChanges: { end?: Routine; start?: Routine } = {};
  /** The fields that some rule has a `count down` for. */
  readonly countedDown = new Set<Field>();
  /** What stores a value in a field, where timers or triggers must hear of it. */
  readonly setters = new Map<Field, Routine>();

  /** Makes sure that a field's or a column's type is known. */
  readonly completions = new Map<object, Later<unknown>>();
  readonly summaries = new Map<Routine, EffectSummary>();
  /** Rules that are being checked, and so may be calling themselves. */
  readonly unfinished = new Map<Routine, Unfinished>();
  readonly marks: Mark[] = [];
  /** All that must be checked even if nothing uses it. */
  readonly agenda: (() => unknown)[] = [];
  /** Checks that need to know what every routine does. */
  readonly afterEffects: (() => void)[] = [];
  depth = 0;

  private foldingSteps = 0;
  readonly foldingBudget: Budget = {
    spend: (steps) => {
      if ((this.foldingSteps += steps) > limits.steps)
        throw new Fault("These values take too many steps to work out.", true);
    },
  };

  constructor(
    readonly rules: Rules,
    readonly merged: Merged,
  ) {}

  /** Puts a check on the agenda, and lets anything that needs its result run it sooner. */
  later<Result>(check: () => Result): Later<Result> {
    let state: "waiting" | "running" | "done" = "waiting";
    let result: Result | undefined;
    const run = (): Result | undefined => {
      if (state === "waiting") {
        state = "running";
        result = check();
        state = "done";
      }
      return result;
    };
    this.agenda.push(run);
    return run;
  }

  define(
    role: Definition["role"],
    name: Name,
    doc?: string,
    mentions: readonly Span[] = [name.span],
  ): Definition {
    const definition: Definition = { role, name: name.text, span: mentions[0], doc };
    this.index.definitions.push(definition);
    for (const span of mentions) this.refer(span, definition, false);
    return definition;
  }

  defineDeclared(role: Definition["role"], entry: Declared): Definition {
    const { name } = entry.versions[0] as { name: Name };
    return this.define(role, name, docOf(entry), [name.span, ...entry.mentions]);
  }

  /** An empty span is a use that is implied and not written. */
  refer(span: Span, definition: Definition, reads = true): void {
    this.index.references.push({ span, definition, reads });
  }

  /** Adds to one of the tables of names, unless the name is taken there. */
  claim<Item extends { definition: Definition }>(table: Map<string, Item>, item: Item): void {
    const { name, span } = item.definition;
    const other = table.get(name)?.definition;
    if (!other?.span) table.set(name, item);
    else
      this.report(
        "duplicate",
        span!,
        `\`${name}\` is already the name of the ${other.role} at ${placeOf(other.span)}.`,
        { hint: "Give one of them another name." },
      );
  }

  mark(what: Mark["what"], owner: string, span: Span): Mark {
    const mark = { index: this.marks.length, what, owner, span };
    this.marks.push(mark);
    return mark;
  }

  isDoubtful(name: string): boolean {
    return !this.rules.complete || this.rules.files.some((file) => file.doubtfulNames.has(name));
  }

  /**
   * Reports a name that stands for nothing, unless a broken line may have declared it. A likely slip of
   * the pen is suggested in place of `advice`, unless that `isSure`.
   */
  unknown(
    code: "unknown-name" | "unknown-field",
    name: Name,
    message: string,
    candidates: Iterable<Definition>,
    advice?: Advice,
    isSure = false,
  ): Node {
    // Suggestions cost time in proportion to the game, so a file full of faults gets only so many.
    const all = this.index.unknowns.length < 200 ? [...candidates] : [];
    this.index.unknowns.push({ span: name.span, candidates: all });
    if (!this.isDoubtful(name.text)) {
      const slip = isSure
        ? undefined
        : didYouMean(
            name.text,
            name.span,
            all.map((candidate) => candidate.name),
          );
      this.report(code, name.span, message, slip ?? { hint: advice?.hint, fix: advice?.fix });
    }
    return invalid(name.span);
  }

  reportCycle(name: Name): Node {
    this.report(
      "cycle",
      name.span,
      `\`${name.text}\` is needed here in order to work out \`${name.text}\` itself.`,
      { hint: "Give one step of the circle a value that does not depend on the others." },
    );
    return invalid(name.span);
  }
}

/** Stands for an expression that has been reported. */
export function invalid(span: Span): Node {
  return { kind: "constant", value: null, type: types.invalid, span };
}

export function definitionsOf(items: Iterable<{ definition: Definition }>): Definition[] {
  return [...items].map((item) => item.definition);
}
