// A checked game, with its house rules and chosen variants applied: all that the runtime needs.
import type { Span } from "../source/source-file.ts";
import type { TriggerMoment } from "../syntax/ast.ts";
import type { Value } from "../values/value.ts";
import type { Mark, Node, Routine } from "./code.ts";
import type { Question } from "./question.ts";
import type { Range, Type } from "./types.ts";
import type { WordLists } from "./word-lists.ts";

/** Anything that a name can stand for. Built-in things have no span. */
export interface Definition {
  readonly role:
    | "local"
    | "parameter"
    | "setting"
    | "field"
    | "role"
    | "die"
    | "kind"
    | "member"
    | "ending"
    | "column"
    | "record"
    | "table"
    | "rule"
    | "question"
    | "sample"
    | "action"
    | "strategy"
    | "variant"
    | "function"
    | "type";
  readonly name: string;
  /** The name in its first declaration. */
  readonly span?: Span;
  readonly doc?: string;
  /** Its type, or the type that it gives. */
  type?: Type;
  /** What goes between its brackets. */
  parameters?: readonly Definition[];
  /** A `hide` line keeps it out of prompts, standings and the rulebook. */
  isHidden?: boolean;
}

export interface KindMember {
  readonly definition: Definition;
  readonly name: string;
  readonly index: number;
  /** As players see it. */
  label: string;
}

export interface Column {
  readonly definition: Definition;
  type: Type;
  /** Gives the cell of the member that it is called with. */
  routine?: Routine;
  /** One for each member, in order. */
  cells?: readonly Node[];
  /** The cells' values, if all of them are known before any match. */
  constants?: readonly Value[];
  /** The row of each member. */
  readonly marks: readonly Mark[];
}

export interface Kind {
  readonly definition: Definition;
  readonly name: string;
  readonly members: Map<string, KindMember>;
  readonly columns: Map<string, Column>;
  /** The rules that every member has. */
  readonly rules: Map<string, Definition>;
}

export interface Trigger {
  readonly sort: TriggerMoment;
  /** The rule that it runs before, after or instead of. */
  readonly rule?: string;
  /** The member whose `define` it stands in. */
  readonly member?: KindMember;
  readonly span: Span;
  readonly doc?: string;
}

/** A table as it is printed. Looking things up is a routine's work. */
export interface Table {
  readonly keys: readonly Definition[];
  /** None when the second key runs across the top. */
  readonly columns: readonly string[];
  readonly rows: readonly {
    /** For each key, the ranges or the values that the row covers. With neither, it covers the rest. */
    readonly keys: readonly (readonly { readonly range?: Range; readonly value?: Value }[])[];
    readonly cells: readonly Node[];
    readonly doc?: string;
  }[];
}

export interface RecordField {
  readonly definition: Definition;
  readonly name: string;
  readonly type: Type;
  /** Gives its value when none is named. */
  readonly usual?: Routine;
}

export interface RecordShape {
  readonly definition: Definition;
  readonly name: string;
  readonly fields: RecordField[];
  /** How it is shown: words, with the position of a field in place of each `{field}`. */
  readonly label?: readonly (string | number)[];
}

export type Owner = "character" | "side" | "player" | "state";

export interface Field {
  readonly definition: Definition;
  readonly name: string;
  readonly owner: Owner;
  /** Where it is stored, counted from its owner's address in the heap. A `means` field is not stored. */
  readonly slot: number;
  readonly storage: "sheet" | "kept" | "fresh" | "setting" | "means" | "built-in";
  readonly secret: boolean;
  /** It is not `secret`, but some rule puts a secret into it. */
  holdsSecret?: boolean;
  type: Type;
  /** Takes the owner, and gives the first value, the default or the meaning. */
  value?: Routine;
  /** A `has` line names it, so the triggers of the members in it apply to its holder. */
  isHeld?: boolean;
  /** Where the time left for its items is stored, if some rule adds to it for a time. */
  readonly timers?: Field;
}

/** The routines take the owner, or in a question what all its routines take. */
export interface Requirement {
  readonly condition: Routine;
  readonly message: Routine;
}

export interface Status {
  readonly text: Routine;
  /** The numbers that the text shows, for charts. */
  readonly numbers: { label: string; value: Routine }[];
}

/** A bar that shows a number. Both routines take the holder. */
export interface Meter {
  readonly label: string;
  readonly value: Routine;
  readonly full: Routine;
}

/** What characters, sides, players or the match itself hold. */
export interface Holder {
  /** The author's own, settings included, in the order declared. */
  readonly fields: Map<string, Field>;
  readonly builtIn: Map<string, Field>;
  /** How many slots of the heap one such holder takes. */
  size: number;
  readonly requirements: Requirement[];
  readonly statuses: Status[];
  readonly meters: Meter[];
}

export interface Role {
  readonly name: string;
  readonly count: Range;
  /** The list on one side, and the list over all sides. */
  readonly ofSide: Field;
  readonly ofMatch: Field;
}

export interface Sides {
  readonly count: Range;

  /** `fighters` comes first. */
  readonly roles: Map<string, Role>;
}

export interface Sample {
  readonly definition: Definition;
  /** As players see it. */
  readonly label: string;
  readonly values: Map<Field, Routine>;
  /** The rules bring it in themselves, so it need not be a sheet that a player could hand in. */
  isSummoned?: boolean;
}

export interface Action {
  readonly definition: Definition;
  readonly title: string;
  readonly by: "player" | "organiser";
  /** A player's action takes the character. */
  readonly routine: Routine;
}

export interface Strategy {
  readonly definition: Definition;
  /** Each takes `you` and the question's parameters. */
  readonly answers: Map<Question, Routine>;
}

export interface Seat {
  readonly sample: Sample;
  /** Both absent for the crowd. */
  readonly side?: number;
  readonly role?: Role;
}

export interface Example {
  readonly title: string;
  /** Its first line. */
  readonly span: Span;
  readonly lineUp: Seat[];
  /** Takes the characters of the line-up. */
  readonly routine: Routine;
}

export interface Variant {
  readonly name: string;
  readonly title: string;
  readonly doc?: string;
}

export interface Program {
  readonly title: string;
  /** Every variant that the game offers, and the names of those applied here. */
  readonly variants: readonly Variant[];
  readonly chosenVariants: readonly string[];
  readonly holders: Readonly<Record<Owner, Holder>>;
  /** The fields that are worked out once, each after those that it reads. */
  readonly startingOrder: readonly Field[];
  /** `startingOrder` begins with the lasting fields, the settings, and the fields that they read. This counts them. */
  readonly lastingCount: number;
  readonly sides: Sides;
  readonly kinds: ReadonlyMap<string, Kind>;
  readonly tables: ReadonlyMap<string, Table>;
  readonly endings: Kind;
  readonly questions: ReadonlyMap<string, Question>;
  readonly samples: ReadonlyMap<string, Sample>;
  readonly actions: ReadonlyMap<string, Action>;
  readonly strategies: ReadonlyMap<string, Strategy>;
  readonly beforeMatch: readonly Routine[];
  readonly match?: Routine;
  readonly afterMatch: readonly Routine[];
  /** Takes the new character. */
  readonly create?: Routine;
  readonly examples: readonly Example[];
  readonly marks: readonly Mark[];
  /** In the order that they fire. */
  readonly triggers: readonly Trigger[];
  /** The words that typed lines are read with. */
  readonly words: WordLists;
  /** What a `lineup` line gives. */
  readonly usualLineUp?: readonly Seat[];
  /** Where each seat keeps the lines that it has been told, if some strategy reads `told`. */
  readonly toldField?: Field;
  /** Some rule reads a character's wins, losses or draws. */
  readonly readsRecords: boolean;
}

/** The routine's value, if it is always the same. */
export function constantOf(routine: Routine): { value: Value } | undefined {
  const [step] = routine.body;
  const node: Node | undefined = routine.body.length === 1 && step?.kind === "give" ? step.value : undefined;
  return node?.kind === "constant" ? node : undefined;
}

/** `no_skill` as "no skill". */
export function spaced(name: string): string {
  return name.replaceAll("_", " ").trim() || name;
}

/** The game's own `lineup`, or else the smallest line-up that it allows, as far as its samples go. */
export function firstSamples({
  samples,
  sides,
  usualLineUp,
}: Pick<Program, "samples" | "sides" | "usualLineUp">): Seat[] {
  if (usualLineUp) return [...usualLineUp];
  const waiting = [...samples.values()];
  const seats: Seat[] = [];
  for (let side = 0; side < sides.count.min && seats.length < waiting.length; side++) {
    for (const role of sides.roles.values()) {
      for (const sample of waiting.slice(seats.length, seats.length + role.count.min))
        seats.push({ sample, side, role });
    }
  }
  return seats;
}
