// Collects the JavaScript that is generated for one game and one set-up.
//
// The source holds only numbers, the names made here, and the words in `support.ts`. Every text, list and object that it
// needs comes in through an array, so nothing that an author wrote can become code.
//
// These variables are shared by all its functions:
//   H, M   the heap, and the machine that holds it        R      the marks that have been reached
//   G      the generator that dice come from just now     S, I   the steps and the answers that are left
//   E, O   whether a contest has ended, and its outcome   D, Z   how deep contests and recursion are
import type { Local, Routine, Value } from "@fight/lang";
import type { Observer } from "../machine/machine.ts";
import { Facts } from "./facts.ts";

/** A JavaScript expression. */
export type Js = string;

/** Asks for a match to be left to the interpreter. */
export const GIVE_UP = "giveUp()";

/** A routine that costs more than this pays for itself when it is called, and not as part of its caller. */
const MOST_PREPAID = 20_000;

interface Callee {
  readonly name: string;
  /** The steps that its caller pays for. */
  cost: number;
}

export class Module {
  readonly constants: unknown[] = [];
  readonly functions: string[] = [];
  /** Every charge that the source makes, added up. It bounds the steps that are paid for long before they run. */
  charges = 0;
  /** For each trigger that can set itself off, the holders that it is running for. */
  readonly running = new Map<Routine, number[]>();
  private readonly names = new Map<unknown, Js>();
  private readonly callees = new Map<unknown, Callee>();

  constructor(
    readonly facts: Facts,
    /** Hears of each answer that a bot gives. */
    readonly observer: Observer | undefined,
  ) {}

  constant(value: unknown): Js {
    if (typeof value === "number")
      return value === Infinity
        ? "(1/0)"
        : value === -Infinity
          ? "(-1/0)"
          : value < 0
            ? `(${value})`
            : String(value);
    if (typeof value === "boolean" || value === null || value === undefined) return String(value);
    if (!this.names.has(value)) this.names.set(value, `k${this.constants.push(value) - 1}`);
    return this.names.get(value)!;
  }

  /** The function for `key`, which `write` fills in the first time that it is wanted. `caller` pays for it. */
  functionFor(
    caller: FunctionWriter,
    key: unknown,
    parameters: readonly Local[],
    write: (out: FunctionWriter) => void,
    routine?: Routine,
  ): Js {
    let callee = this.callees.get(key);
    if (!callee) {
      this.callees.set(key, (callee = { name: `f${this.callees.size}`, cost: 0 }));
      const out = new FunctionWriter(this, parameters, routine);
      write(out);
      if (routine?.recursive || out.cost > MOST_PREPAID) out.lines.unshift(this.charge(out.cost));
      else callee.cost = out.cost;
      this.functions.push(
        routine?.recursive ? this.guarded(callee.name, out, routine) : out.finish(callee.name),
      );
    }
    caller.cost += callee.cost;
    return callee.name;
  }

  charge(steps: number): string {
    this.charges += steps;
    return `if ((S -= ${steps}) < 0) ${GIVE_UP};`;
  }

  runningFor(routine: Routine): Js {
    if (!this.running.has(routine)) this.running.set(routine, []);
    return this.constant(this.running.get(routine));
  }

  /** A routine that can call itself is wrapped in one that counts how deep the calls are. */
  private guarded(name: string, out: FunctionWriter, routine: Routine): string {
    const [inner, parameters] = [`g${name.slice(1)}`, out.parameters.join(", ")];
    const holders = this.facts.triggers.has(routine) ? this.runningFor(routine) : undefined;
    const [push, pop] = holders ? [`${holders}.push(${out.parameters[0]!});`, `${holders}.pop();`] : ["", ""];
    return `${out.finish(inner)}
function ${name}(${parameters}) { if (--Z < 0) ${GIVE_UP}; ${push} const t0 = ${inner}(${parameters}); ${pop} Z++; return t0; }`;
  }
}

/** Collects the statements and variables of one function. */
export class FunctionWriter {
  readonly lines: string[] = [];
  readonly parameters: Js[];
  /** An upper bound on the interpreter's steps for what has been written, apart from loops, which pay for each turn. */
  cost = 0;
  /** The locals whose values are known here, because their loop is written out once for each item. */
  readonly known = new Map<Local, Value>();
  /** How many times over the code in hand is being written out. */
  copies = 1;
  /** For each local that `add` makes longer, the flag that says it alone holds its list. */
  readonly growing = new Map<Local, Js>();
  /** The labels that `break`, `skip` and something missing go to. */
  breakTo?: string;
  skipTo?: string;
  missingTo?: string;
  private readonly locals = new Map<Local, Js>();
  private readonly variables: Js[] = [];
  private count = 0;

  constructor(
    readonly module: Module,
    parameters: readonly Local[],
    readonly routine?: Routine,
  ) {
    this.parameters = parameters.map((local) => {
      this.locals.set(local, `v${this.count++}`);
      return this.locals.get(local)!;
    });
  }

  finish(name: string): string {
    const variables = this.variables.length > 0 ? `let ${this.variables.join(", ")};\n` : "";
    return `function ${name}(${this.parameters.join(", ")}) {\n${variables}${this.lines.join("\n")}\n}`;
  }

  line(statement: string): void {
    this.lines.push(statement);
  }

  temporary(): Js {
    this.variables.push(`t${this.count++}`);
    return this.variables.at(-1)!;
  }

  label(): string {
    return `l${this.count++}`;
  }

  nameOf(local: Local): Js {
    if (!this.locals.has(local)) this.locals.set(local, this.temporary());
    return this.locals.get(local)!;
  }

  constant(value: unknown): Js {
    return this.module.constant(value);
  }

  /** Works the value out here and now, and keeps it for later. */
  keep(value: Js): Js {
    if (isFixedJs(value)) return value;
    const name = this.temporary();
    this.line(`${name} = ${value};`);
    return name;
  }

  /** An expression that uses each of these values more than once, and works each out only once. */
  using(values: readonly Js[], write: (...names: Js[]) => Js): Js {
    const names = values.map((value) =>
      /^[tv]\d+$/.test(value) || isFixedJs(value) ? value : this.temporary(),
    );
    const settings = names.flatMap((name, position) =>
      name === values[position] ? [] : `${name} = ${values[position]!}`,
    );
    return `(${[...settings, write(...names)].join(", ")})`;
  }

  block(opening: string, write: () => void): void {
    this.line(`${opening} {`);
    write();
    this.line("}");
  }

  /** A loop, whose turns each pay `price` and the cost of what `write` writes. */
  loop(opening: string, price: number, write: () => void): void {
    this.block(opening, () => {
      const [outer, place] = [this.cost, this.lines.push("") - 1];
      this.cost = price;
      write();
      this.lines[place] = this.module.charge(this.cost);
      this.cost = outer;
    });
  }
}

/** A literal, or the name of a constant. */
function isFixedJs(value: Js): boolean {
  return /^(k?\d+|\(-\d+\)|true|false|null)$/.test(value);
}
