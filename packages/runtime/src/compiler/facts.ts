// What holds for every match from one set-up, and so can be built into the code.
import {
  type Field,
  type List,
  type Node,
  type Owner,
  present,
  type Routine,
  routinesDeciding,
  slots,
  type Strategy,
  type Type,
  withDescendants,
} from "@fight/lang";
import type { Slot } from "../machine/code.ts";
import { Machine, type Pilot } from "../machine/machine.ts";
import { holdersOf, storedIn } from "../world/fields.ts";
import { allCharacters, refereeOf } from "../world/names.ts";
import { botOf, strategyNames } from "../world/seats.ts";
import { FunctionWriter } from "./module.ts";

const CHANGING_SLOTS = {
  state: [slots.state.winners, slots.state.losers, slots.state.ending, slots.state.round_number],
  side: [slots.side.place],
  character: [],
  player: [],
} as Record<Owner, number[]>;

export class Facts {
  /** The positions of the strategies that some seat is played by, `random` among them, and those that the game wrote. */
  readonly played: ReadonlySet<number>;
  readonly strategies: Map<number, Strategy>;
  /** The routines that can run while a bot thinks, whose dice are then the bot's own. */
  readonly thoughts: ReadonlySet<Routine>;
  /** The routines of triggers. */
  readonly triggers = new Set<Routine>();
  private readonly stored = new Set<Field>();
  private changesLineUp = false;

  /**
   * `start` is the machine as each match begins. With a pilot, the code must serve for any sheets, settings and strategies
   * in that line-up, and the pilot can call its `routines`.
   */
  constructor(
    readonly start: Machine,
    readonly pilot?: Pilot,
    routines: readonly Routine[] = [],
  ) {
    const { program } = start.game;
    const seats = [...allCharacters(start), refereeOf(start)];
    const played = (this.played = new Set(
      pilot ? strategyNames(program).keys() : seats.map((seat) => botOf(start, seat)!),
    ));
    this.strategies = new Map(
      [...program.strategies.values()].flatMap((strategy, position) =>
        played.has(position) && position !== pilot?.strategy ? [[position, strategy]] : [],
      ),
    );
    const answers = [...this.strategies.values()].flatMap((strategy) => [...strategy.answers.values()]);
    this.thoughts = this.reach([...answers, ...routines]);
    if (program.toldField) this.stored.add(program.toldField);
    this.reach([...program.beforeMatch, program.match!, ...program.afterMatch]);
  }

  private reach(roots: readonly Routine[]): Set<Routine> {
    const routines = new Set(roots);
    for (const routine of routines) {
      for (const part of withDescendants(routine.body)) {
        if (part.kind === "call") routines.add(part.routine);
        else if (part.kind === "ask") for (const each of routinesDeciding(part.question)) routines.add(each);
        else if (part.kind === "column" && !part.column.constants) routines.add(part.column.routine!);
        else if (part.kind === "running") this.triggers.add(part.routine);
        else if (part.kind === "store") this.stored.add(part.field);
        else if (["join", "leave", "summon", "eliminate"].includes(part.kind)) this.changesLineUp = true;
      }
    }
    return routines;
  }

  /** The places in the heap that a match can change, and that must be put back before the next. */
  changingPlaces(): number[] {
    const { start } = this;
    const { holders } = start.game.program;
    if (this.changesLineUp) return start.heap.map((_, place) => place);
    return (Object.keys(holders) as Owner[]).flatMap((owner) => {
      const fields = [...this.stored].filter((field) => field.owner === owner).map(({ slot }) => slot);
      return (holdersOf(start, owner) as number[]).flatMap((holder) => {
        // A field that dice decide has no value yet, and gets one in each match.
        const unsettled = [...holders[owner].fields.values()].filter(
          (field) => field.value && field.slot >= 0 && storedIn(start, field, holder) === undefined,
        );
        return [...new Set([...fields, ...CHANGING_SLOTS[owner], ...unsettled.map(({ slot }) => slot)])].map(
          (slot) => holder + slot,
        );
      });
    });
  }

  /** The field's value for that holder, if no match can change it. */
  fixedValue(field: Field, holder: number): Slot {
    const isBuiltIn = field.storage === "built-in";
    const canChange =
      this.stored.has(field) ||
      (!!this.pilot && !isBuiltIn) ||
      (isBuiltIn && (this.changesLineUp || CHANGING_SLOTS[field.owner].includes(field.slot)));
    return canChange ? undefined : storedIn(this.start, field, holder);
  }
}

/** The node's value, if it is known as the code is written. Such a node has no effect and cannot fail. */
export function known(out: FunctionWriter, node: Node): Slot {
  switch (node.kind) {
    case "constant":
      return node.value;
    case "local":
      return out.known.get(node.local);
    case "field": {
      const holder = known(out, node.target);
      return typeof holder === "number" ? out.module.facts.fixedValue(node.field, holder) : undefined;
    }
    case "present":
      return known(out, node.value) ?? undefined;
    case "not": {
      const operand = known(out, node.operand);
      return operand === undefined ? undefined : !operand;
    }
    case "and":
    case "or": {
      const left = known(out, node.left);
      return left === (node.kind === "or") ? left : left === undefined ? undefined : known(out, node.right);
    }
    case "compare": {
      const left = node.operator === "same" ? known(out, node.left) : undefined;
      const right = left === undefined ? undefined : known(out, node.right);
      return right === undefined ? undefined : left === right;
    }
    case "operation": {
      if (!["count", "first", "item"].includes(node.name)) return undefined;
      const [list, place = 1] = node.operands.map((operand) => known(out, operand) ?? null);
      if (!Array.isArray(list) || typeof place !== "number") return undefined;
      return node.name === "count" ? list.length : (list as List)[place - 1];
    }
    default:
      return undefined;
  }
}

/** Whether two values of this type are equal only if `===` says so. */
export function isPlain(type: Type): boolean {
  return ["boolean", "member", "text", "character", "side", "player", "referee", "nothing"].includes(
    present(type).kind,
  );
}
