// One question as a plan meets it: what the terms are now, which answer a recipe makes, and which line applies.
import { constantOf, type Routine, type Value } from "@fight/lang";
import type { Random } from "@fight/runtime";
import { choicesOf } from "./heads.ts";
import type { Line, Recipe } from "./plan.ts";
import type { ProbedQuestion } from "./probe.ts";
import { judgeOf } from "./tests.ts";

/** Takes the seat and the question's arguments. */
type Asking<Result> = (asked: Value[]) => Result;

export type Caller = (values: readonly Value[]) => Value;

export interface ReadyLine {
  /** Gives nothing when the line does not apply. */
  readonly answer: Asking<Value | undefined>;
  readonly line: Line;
  uses: number;
}

export class Seat {
  private readonly allowsCall: Caller;
  private readonly defaults: readonly (Caller | undefined)[];

  constructor(
    readonly probed: ProbedQuestion,
    private readonly callerOf: (routine: Routine) => Caller,
    /** The dice of bots. */
    private readonly dice: Random,
  ) {
    this.allowsCall = callerOf(probed.allows);
    this.defaults = probed.question.fields.map(({ usual }) => {
      const fixed = usual && constantOf(usual);
      return fixed ? () => fixed.value : usual && callerOf(usual);
    });
  }

  term(text: string): Asking<Value> {
    return this.callerOf(this.probed.terms.get(text)!.routine);
  }

  allows(asked: Value[], answer: Value): boolean {
    if (answer === null && this.probed.mayPass) return true;
    asked.push(answer);
    const isLegal = this.allowsCall(asked) as boolean;
    asked.pop();
    return isLegal;
  }

  /** A form's answer, with its default in each field that is not given. */
  completed(asked: Value[], given: readonly (Value | undefined)[]): Value[] {
    const { length } = asked;
    for (let position = 0; position < given.length; position++)
      asked.push(given[position] === undefined ? this.defaults[position]!(asked) : given[position]!);
    return asked.splice(length);
  }

  choicesIn(asked: Value[], answer: Value): string[] {
    return choicesOf(this.probed, answer, (position) =>
      this.defaults[position]?.([...asked, ...(answer as Value[]).slice(0, position)]),
    );
  }

  /** The function gives nothing when a term in the recipe has no value. */
  maker(recipe: Recipe): Asking<Value | undefined> {
    if ("value" in recipe) return () => recipe.value;
    if ("term" in recipe) {
      const term = this.term(recipe.term);
      return (asked) => term(asked) ?? undefined;
    }
    const { option } = recipe;
    const parts = recipe.parts.map((part) => part && this.maker(part));
    const given = new Array<Value | undefined>(parts.length).fill(undefined);
    return (asked) => {
      for (let position = 0; position < parts.length; position++) {
        const part = parts[position];
        if (part && (given[position] = part(asked)) === undefined) return undefined;
      }
      return option === undefined ? this.completed(asked, given) : [option, ...(given as Value[])];
    };
  }

  /** Whether the recipe makes a legal answer now. One from another moment may make no sense, and even meet a fault. */
  canMake(recipe: Recipe, asked: readonly Value[]): boolean {
    try {
      const answer = this.maker(recipe)([...asked]);
      return answer !== undefined && this.allows([...asked], answer);
    } catch {
      return false;
    }
  }

  /** It works things out in the order that the written line does, so both use the same dice. */
  ready(line: Line): ReadyLine {
    const tests = line.tests.map((test): Asking<boolean> => {
      if ("sides" in test) return () => this.dice.below(test.sides) < test.upTo;
      const [term, judge] = [this.term(test.term), judgeOf(test)];
      return (asked) => judge(term(asked));
    });
    const make = this.maker(line.answer);
    const answer = (asked: Value[]): Value | undefined => {
      for (let position = 0; position < tests.length; position++)
        if (!tests[position]!(asked)) return undefined;
      const made = make(asked);
      return made !== undefined && this.allows(asked, made) ? made : undefined;
    };
    return { answer, line, uses: 0 };
  }
}
