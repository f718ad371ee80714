// Which answers a question takes from one seat.
import {
  equal,
  limits,
  type List,
  listed,
  present,
  type Question,
  type QuestionField,
  rangeWords,
  type Routine,
  spaced,
  type Type,
  type Value,
} from "@fight/lang";
import type { Slot } from "../machine/code.ts";
import type { Machine } from "../machine/machine.ts";
import { show } from "../world/show.ts";

export function itemTypeOf({ type: whole, takes }: QuestionField): Type {
  const type = present(whole);
  return takes.kind === "several of" && type.kind === "list" ? type.item : type;
}

export function valuesOf(question: Question, answer: Value): List {
  return question.isForm ? (answer as List) : [answer];
}

export function answerFrom(question: Question, values: List): Value {
  return question.isForm ? values : values[0]!;
}

/** How many values of a form are tried before it is taken to have many legal answers. */
export const FORM_TRIES = 256;

/** A question as one seat is asked it. A field's choices may depend on the fields above it, so `fill` those first. */
export class AskedQuestion {
  readonly fields: readonly QuestionField[];
  /** What the question's routines take: the seat, the arguments, and then the fields as far as they are filled. */
  private readonly values: Slot[];

  constructor(
    readonly machine: Machine,
    readonly question: Question,
    readonly seat: number,
    readonly args: List,
  ) {
    this.fields = question.fields;
    this.values = [seat, ...args];
  }

  fill<Filled extends Slot>(position: number, value: Filled): Filled {
    this.values[1 + this.args.length + position] = value;
    return value;
  }

  /** The answer that the fields make, as they are filled now. */
  get answer(): Value {
    return answerFrom(this.question, this.values.slice(1 + this.args.length) as List);
  }

  evaluate(routine: Routine): Value {
    return this.machine.evaluate(routine, this.values);
  }

  /** The default of a choice's argument, which takes the arguments before it as well. */
  evaluateWith(routine: Routine, args: List): Value {
    const own =
      routine.parameters.findLastIndex((local) =>
        [this.question.you, ...this.question.parameters, ...this.fields.map((field) => field.local)].includes(
          local,
        ),
      ) + 1;
    return this.machine.evaluate(routine, [...this.values.slice(0, own), ...args]);
  }

  /** Of a field that takes one or several of a list. */
  optionsOf({ takes }: QuestionField): List {
    return "options" in takes ? (this.evaluate(takes.options) as List) : [];
  }

  /** Of a field that takes a number. An open end is infinite. */
  endsOf({ takes }: QuestionField): { min: number; max: number } {
    const { min, max } = takes.kind === "number" ? takes : {};
    return {
      min: min ? (this.evaluate(min) as number) : -Infinity,
      max: max ? (this.evaluate(max) as number) : Infinity,
    };
  }

  /** Why the answer is not legal. */
  refusalOf(answer: Value): string | undefined {
    if (answer === null && this.question.isForm) return "This needs an answer.";
    for (const [position, value] of valuesOf(this.question, answer).entries()) {
      const refusal = this.fieldRefusal(this.fields[position]!, value);
      if (refusal !== undefined) return refusal;
      this.fill(position, value);
    }
    const broken = this.question.requirements.find(({ condition }) => !this.evaluate(condition));
    return broken && (this.evaluate(broken.message) as string);
  }

  /** The same judgement, with no reason worked out. */
  allows(answer: Value): boolean {
    if (answer === null && this.question.isForm) return false;
    const isFilled = valuesOf(this.question, answer).every(
      (value, position) =>
        this.takes(this.fields[position]!, value) && this.fill(position, value) !== undefined,
    );
    return isFilled && this.question.requirements.every(({ condition }) => this.evaluate(condition));
  }

  /** Fills in the first `count` fields, and judges all that can be judged of them. */
  isLegalUpTo(values: List, count: number): boolean {
    for (let position = 0; position < count; position++) {
      if (!this.takes(this.fields[position]!, values[position]!)) return false;
      this.fill(position, values[position]!);
      if (!this.holdsAt(position)) return false;
    }
    return true;
  }

  /** Whether the value is among the field's own, whatever the `require` lines say. */
  takes(field: QuestionField, value: Value): boolean {
    const { takes } = field;
    if (value === null) return field.type.kind === "optional";
    if (takes.kind === "text") return true;
    if (takes.kind !== "number")
      return (
        firstNotAmong(
          takes.kind === "several of" ? (value as List) : [value],
          this.optionsOf(field),
          this.machine,
        ) === undefined
      );
    const { min, max } = this.endsOf(field);
    return !takes.min || (typeof value === "number" && value >= min && value <= max);
  }

  private fieldRefusal(field: QuestionField, value: Value): string | undefined {
    const { machine } = this;
    const { takes } = field;
    const what = (): string => (this.question.isForm ? spaced(field.name) : "the answer");
    if (this.takes(field, value)) return undefined;
    if (value === null) return `This needs ${what()}.`;
    if (takes.kind === "number") {
      const { min, max } = this.endsOf(field);
      if (min > max) return `Right now ${what()} must be at least ${min}, and cannot be more than ${max}.`;
      return `Right now ${what()} must be ${min === max ? min : rangeWords({ min, max })}.`;
    }
    const options = this.optionsOf(field);
    const chosen = takes.kind === "several of" ? (value as List) : [value];
    const unavailable = firstNotAmong(chosen, options, machine)!;
    const label = (each: Value): string => show(machine, each, itemTypeOf(field));
    if (options.some((option) => equal(option, unavailable, machine)))
      return `You cannot choose ${label(unavailable)} that often.`;
    const advice = options.length > 0 ? ` Choose ${listed([...new Set(options.map(label))], "or", 12)}.` : "";
    return `You cannot choose ${label(unavailable)} now.${advice}`;
  }

  /** Whether the requirements hold that can be judged once the field at `position` is filled, and no sooner. */
  holdsAt(position: number): boolean {
    return this.question.requirements.every(
      ({ condition, lastField }) => lastField !== position || this.evaluate(condition),
    );
  }

  /**
   * Up to `most` legal answers. Gives nothing when there are too many to look through. Free text makes them endless,
   * unless `text` stands in for whatever might be typed.
   */
  legalAnswers(most: number, text?: string): List | undefined {
    const { fields, question } = this;
    const [first] = fields as [QuestionField];
    const isMenu = !question.isForm && first.takes.kind === "one of" && first.type.kind !== "optional";
    if (isMenu && question.requirements.length === 0) return this.optionsOf(first);
    const found: Value[] = [];
    let tries = question.isForm ? FORM_TRIES : limits.listItems;
    let isOpen = false;
    const fillFrom = (position: number): void => {
      const field = fields[position];
      if (!field) return void found.push(this.answer);
      const { takes } = field;
      const attempt = (value: Value): boolean => {
        this.fill(position, value);
        if (this.holdsAt(position)) fillFrom(position + 1);
        isOpen ||= --tries < 0;
        return found.length < most && !isOpen;
      };
      if (field.type.kind === "optional" && !attempt(null)) return;
      if (takes.kind === "one of") this.optionsOf(field).every(attempt);
      else if (takes.kind === "several of" && this.optionsOf(field).length === 0) attempt([]);
      else if (takes.kind === "text" && text !== undefined) attempt(text);
      else if (takes.kind === "number" && takes.max) {
        const { min, max } = this.endsOf(field);
        for (let number = min; number <= max && attempt(number); number++);
      } else isOpen = true;
    };
    if (this.holdsAt(-1)) fillFrom(0);
    return isOpen ? undefined : found;
  }
}

/** The first chosen item that the options do not hold, or do not hold as often as it is chosen. */
export function firstNotAmong(chosen: List, options: List, machine: Machine): Value | undefined {
  machine.spend(options.length);
  if (chosen.length === 1)
    return options.some((option) => equal(option, chosen[0]!, machine)) ? undefined : chosen[0];
  const left = new Map<Value, number>();
  for (const option of options) left.set(option, (left.get(option) ?? 0) + 1);
  return chosen.find((item) => {
    // Equal values with parts can be different objects, so those are searched for.
    const key =
      typeof item === "object"
        ? options.find((option) => left.get(option)! > 0 && equal(option, item, machine))
        : item;
    const times = left.get(key!) ?? 0;
    left.set(key!, times - 1);
    return times <= 0;
  });
}
