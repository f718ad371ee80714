// A first look at a game: which terms change in play, and which answers each question has.
import { equal, fits, type List, present, type QuestionField, type Type, type Value } from "@fight/lang";
import { AskedQuestion, type Fields, randomAnswer } from "@fight/runtime";
import type { Chance } from "../chance.ts";
import { isWritable, recipeWords } from "../plans/heads.ts";
import { distinct, keyOf, type Recipe } from "../plans/plan.ts";
import type { CheckedTerm, ProbedQuestion } from "../plans/probe.ts";
import type { Seat } from "../plans/seat.ts";
import { isTestable } from "../plans/tests.ts";
import type { Trials } from "../plans/trials.ts";

/** Answers that are the same choice, such as an attack on any target. */
export interface Head {
  readonly words: string;
  readonly recipes: readonly Recipe[];
}

export interface SurveyedQuestion {
  readonly probed: ProbedQuestion;
  /** Those that a line can test. */
  readonly terms: readonly CheckedTerm[];
  readonly heads: readonly Head[];
}

export interface Survey {
  readonly questions: ReadonlyMap<string, SurveyedQuestion>;
  /** For each side, the questions that it was asked. */
  readonly askedOf: readonly (readonly string[])[];
  /** In an average match, between all sides. */
  readonly decisions: number;
}

/** A field that is not given takes its default. A question that is no form has one field. */
type Given = readonly (Value | undefined)[];

/** An answer that was legal, with the values that the terms had then. `null` is a pass. */
interface Sighting {
  readonly given: Given | null;
  readonly values: readonly (Value | undefined)[];
}

const MATCHES = 400;
const MOST_DECISIONS = 15_000;
/** After this many looks at a question, it is looked at less and less often. */
const FULL_LOOKS = 200;
const MOST_HEADS = 100;
const SIGHTINGS_OF_HEAD = 12;

/** Gives nothing where the term has no value, as `you.opponent` has none among three sides. */
export function valuesOf(seat: Seat, terms: readonly CheckedTerm[], asked: Value[]): (Value | undefined)[] {
  return terms.map(({ text }) => {
    try {
      return seat.term(text)(asked);
    } catch {
      return undefined;
    }
  });
}

const NO_BUDGET = { spend: (): void => {} };

/** Every recipe that makes this value, when the terms have these values. Constants come first. */
export function recipesFor(
  value: Value,
  whole: Type,
  terms: readonly CheckedTerm[],
  values: Sighting["values"],
  pick: (all: Recipe[]) => Recipe | undefined,
): Recipe | undefined {
  const type = present(whole);
  if (type.kind === "choice" && value !== null) {
    const [option, ...args] = value as [number, ...Value[]];
    const parts = type.of.options[option]!.parameters.map((each, slot) =>
      recipesFor(args[slot]!, each.type, terms, values, pick),
    );
    return parts.includes(undefined) ? undefined : { option, parts: parts as Recipe[] };
  }
  const isSame = (term: CheckedTerm, position: number): boolean =>
    (term.isPick || type.kind === "member" || type.kind === "character") &&
    !term.not &&
    !term.isOnlyForTests &&
    type.kind !== "text" &&
    fits(present(term.type), type) &&
    equal(values[position] ?? null, value, NO_BUDGET);
  const same = value === null ? [] : terms.filter(isSame).map(({ text }) => ({ term: text }));
  return pick([...(isWritable(value, type) ? [{ value }] : []), ...same]);
}

export function recipeFor(
  { question }: ProbedQuestion,
  { given, values }: Sighting,
  terms: readonly CheckedTerm[],
  pick: (all: Recipe[]) => Recipe | undefined,
): Recipe | undefined {
  if (!given) return { value: null };
  const parts = question.fields.map(({ type }, position) =>
    given[position] === undefined ? null : recipesFor(given[position], type, terms, values, pick),
  );
  if (parts.includes(undefined)) return undefined;
  return question.isForm ? { parts: parts as Recipe[] } : parts[0]!;
}

/** The terms that always had a value, and that tell something which no plainer one does. */
export function usefulTerms(terms: readonly CheckedTerm[], seen: readonly Sighting["values"][]): number[] {
  const columns = terms.map((_, position) => seen.map((values) => values[position]));
  const isUseful = (position: number): boolean => {
    const { type, isPick } = terms[position]!;
    const column = columns[position]!;
    // A character cannot be written as a constant, so even one that never changes is needed as an answer.
    const isNeeded = present(type).kind === "character" || (isPick && present(type).kind === "list");
    return !column.includes(undefined) && (isNeeded || column.some((value) => value !== column[0]));
  };
  return distinct([...terms.keys()].filter(isUseful), (position) =>
    keyOf([present(terms[position]!.type).kind, columns[position]]),
  );
}

class Surveyor {
  private readonly terms: CheckedTerm[];
  private readonly seen: Sighting["values"][] = [];
  private readonly sightings = new Map<string, { count: number; sample: Sighting[] }>();
  private asks = 0;

  constructor(
    private readonly seat: Seat,
    private readonly trials: Trials,
    private readonly chance: Chance,
  ) {
    this.terms = [...seat.probed.terms.values()];
  }

  /** It answers with a choice drawn evenly, which leads into rare states sooner than an answer drawn evenly would. */
  meet(asked: Value[], offer: boolean): Value | undefined {
    const { chance, trials } = this;
    if (chance.below(++this.asks) < FULL_LOOKS) trials.machine.aside(() => this.look(asked, offer));
    const legal = chance
      .shuffled([...this.sightings.values()])
      .find(({ sample }) => this.isLegal(asked, sample[0]!.given));
    return legal && this.answerOf(asked, legal.sample[0]!.given);
  }

  private answerOf(asked: Value[], given: Given | null): Value {
    return given && (this.seat.probed.question.isForm ? this.seat.completed(asked, given) : given[0]!);
  }

  private isLegal(asked: Value[], given: Given | null): boolean {
    return this.seat.allows(asked, this.answerOf(asked, given));
  }

  private look(asked: Value[], offer: boolean): void {
    const { question, mayPass } = this.seat.probed;
    const values = valuesOf(this.seat, this.terms, asked);
    this.seen.push(values);
    const open = new AskedQuestion(this.trials.machine, question, asked[0] as number, asked.slice(1));
    if (mayPass) this.note({ given: null, values });
    const drawn = randomAnswer(open, offer, this.chance);
    if (drawn === null) return;
    const whole = question.isForm ? (drawn as List) : [drawn];
    const plain = this.plainest(asked, whole);
    const found = [plain, ...whole.map((_, kept) => this.plainest(asked, whole, kept))];
    const filled = question.isForm ? this.seat.completed(asked, plain) : whole;
    question.fields.forEach((field, position) => {
      const others = this.someValues(open, field).filter(
        (value) => !field.usual || keyOf(value) !== keyOf(filled[position]),
      );
      found.push(
        ...others.map((value) => plain.with(position, value)).filter((given) => this.isLegal(asked, given)),
      );
      open.fill(position, filled[position]);
    });
    for (const given of distinct(found)) this.note({ given, values });
  }

  private someValues(open: AskedQuestion, field: QuestionField): List {
    const { kind } = field.takes;
    if (kind === "text") return [];
    if (kind !== "number") {
      const options = open.optionsOf(field).slice(0, MOST_HEADS);
      return kind === "one of" ? options : [[], options, ...options.map((option) => [option])];
    }
    const { min, max } = open.endsOf(field);
    return [min, max, Math.floor(max / 2)].filter(Number.isFinite);
  }

  /** The answer with as many fields at their defaults as the rules allow, apart from the one that is `kept`. */
  private plainest(asked: Value[], whole: List, kept = -1): Given {
    const { fields, isForm } = this.seat.probed.question;
    const free = [...fields.keys()].filter(
      (position) => isForm && fields[position]!.usual && position !== kept,
    );
    // Some fields can go only together, as an action and its target.
    const groups = [
      free,
      ...free.map((one) => [one]),
      ...free.flatMap((one) => free.flatMap((other) => (one < other ? [[one, other]] : []))),
    ];
    let given: Given = whole;
    for (const group of groups) {
      if (group.every((position) => given[position] === undefined)) continue;
      const next = given.map((value, position) => (group.includes(position) ? undefined : value));
      if (this.isLegal(asked, next)) given = next;
    }
    const isUsual =
      kept >= 0 &&
      isForm &&
      fields[kept]!.usual &&
      keyOf(this.seat.completed(asked, given.with(kept, undefined))) ===
        keyOf(this.seat.completed(asked, given));
    return isUsual ? given.with(kept, undefined) : given;
  }

  private note(sighting: Sighting): void {
    const { fields } = this.seat.probed.question;
    const headOf = (value: Value | undefined, whole: Type): unknown => {
      const type = present(whole);
      if (value === undefined || value === null) return String(value);
      if (type.kind !== "choice") return type.kind !== "number" && isWritable(value, type) && value;
      const [option, ...args] = value as [number, ...Value[]];
      return [option, type.of.options[option]!.parameters.map((each, slot) => headOf(args[slot], each.type))];
    };
    const key = keyOf(
      sighting.given?.map((value, position) => headOf(value, fields[position]!.type)) ?? null,
    );
    if (!this.sightings.has(key) && this.sightings.size < MOST_HEADS)
      this.sightings.set(key, { count: 0, sample: [] });
    const head = this.sightings.get(key);
    if (head) this.chance.keep(head.sample, ++head.count, SIGHTINGS_OF_HEAD, () => sighting);
  }

  result(): SurveyedQuestion {
    const { seat, chance } = this;
    const useful = usefulTerms(this.terms, this.seen);
    const terms = useful.map((position) => this.terms[position]!);
    const recipes = [...this.sightings.values()].flatMap(({ sample }) =>
      sample.flatMap(({ given, values }) => {
        const sighting = { given, values: useful.map((position) => values[position]) };
        const picks = [
          (all: Recipe[]) => all[0],
          (all: Recipe[]) => chance.oneOf(all),
          (all: Recipe[]) => chance.oneOf(all),
        ];
        return picks.flatMap((pick) => recipeFor(seat.probed, sighting, terms, pick) ?? []);
      }),
    );
    const heads = new Map<string, Recipe[]>();
    for (const recipe of distinct(recipes)) {
      const words = recipeWords(seat.probed, recipe, true);
      heads.set(words, [...(heads.get(words) ?? []), recipe]);
    }
    return {
      probed: seat.probed,
      terms: terms.filter(isTestable),
      heads: Array.from(heads, ([words, own]) => ({ words, recipes: own })),
    };
  }
}

/** `sheetsFor` gives each side's sheets for one match, so that the abilities of every build come up. */
export function surveyOf(
  trials: Trials,
  chance: Chance,
  sheetsFor: () => (readonly Fields[] | undefined)[],
): Survey {
  const surveyors = new Map<string, Surveyor>();
  const askedOf = trials.lineUp.sides.map(() => new Set<string>());
  trials.watcher = (seat, side, asked, offer) => {
    const { name } = seat.probed.question;
    askedOf[side]?.add(name);
    if (!surveyors.has(name)) surveyors.set(name, new Surveyor(seat, trials, chance));
    const { length } = asked;
    try {
      return surveyors.get(name)!.meet(asked, offer);
    } catch {
      // An answer from another moment may make no sense now, and the rules may say so with a fault.
      asked.length = length;
      return undefined;
    }
  };
  let [matches, decisions] = [0, 0];
  for (let number = 1; number <= MATCHES && decisions < MOST_DECISIONS; number++) {
    if (!trials.seat(sheetsFor().map((sheets) => ({ lines: [], sheets })))) continue;
    trials.play(2 ** 31 + number);
    [matches, decisions] = [matches + 1, decisions + trials.decisions];
  }
  trials.watcher = undefined;
  const questions = [...trials.seats.keys()].flatMap((name) =>
    surveyors.has(name) ? [[name, surveyors.get(name)!.result()] as const] : [],
  );
  return {
    questions: new Map(questions),
    askedOf: askedOf.map((names) => [...names].sort()),
    decisions: decisions / Math.max(1, matches),
  };
}
