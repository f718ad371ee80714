// Small changes to a plan, for a climb to try.
import { present, wordsIn } from "@fight/lang";
import type { Chance } from "../chance.ts";
import { keyOf, type Line, type Recipe, type Test } from "../plans/plan.ts";
import { numberOf } from "../plans/seat.ts";
import type { Moment, Moments } from "./moments.ts";

/** A plan must stay short enough to read. */
const MOST_LINES = 9;
const MOST_TESTS = 3;
const CLUE_WEIGHT = 6;

export class Editor {
  private readonly moment: Moment;

  constructor(
    private readonly lines: readonly Line[],
    private readonly moments: Moments,
    private readonly chance: Chance,
  ) {
    this.moment = chance.oneOf(moments.sample)!;
  }

  /** Gives nothing when the change that it drew does not apply. */
  edit(): readonly Line[] | undefined {
    const { chance, lines } = this;
    const own = lines.filter(({ question }) => question === this.moments.name);
    const line = (chance.often(0.6) && this.moment.line) || chance.oneOf(own);
    const edits: [weight: number, edit: () => readonly Line[] | undefined][] = [
      [own.length < MOST_LINES ? 8 : 0, () => this.newLine()],
    ];
    if (line)
      edits.push(
        [own.length < MOST_LINES ? 4 : 0, () => this.specialCase()],
        [4, () => this.replaced(line, { answer: this.varied(line.answer) })],
        [
          line.tests.length < MOST_TESTS ? 2 : 0,
          () => this.replaced(line, { tests: this.withTests(line.tests, 1) }),
        ],
        [line.tests.length > 0 ? 3 : 0, () => this.replaced(line, { tests: this.looser(line.tests) })],
        [1, () => lines.filter((each) => each !== line)],
        [
          own.length > 1 ? 1 : 0,
          () =>
            this.before(
              chance.oneOf(own),
              line,
              lines.filter((each) => each !== line),
            ),
        ],
      );
    return chance.weighted(edits, ([weight]) => weight)?.[1]();
  }

  private before(next: Line | undefined, line: Line, lines = this.lines): Line[] {
    const position = next ? lines.indexOf(next) : -1;
    return lines.toSpliced(position < 0 ? lines.length : position, 0, line);
  }

  private replaced(line: Line, change: Partial<Line>): Line[] {
    return this.lines.map((each) => (each === line ? { ...line, ...change } : each));
  }

  private newLine(): Line[] | undefined {
    const { chance, moment } = this;
    const legal = chance.oneOf(moment.legal);
    const tests = this.withTests(
      [],
      chance.weighted([0, 1, 2], (count) => [1, 6, 2][count]!)!,
    );
    return legal && this.before(moment.line, { question: this.moments.name, tests, answer: legal.recipe });
  }

  /** The same as the line that applied, but answering a little differently under one more test. */
  private specialCase(): Line[] | undefined {
    const { line } = this.moment;
    if (!line || line.tests.length >= MOST_TESTS) return undefined;
    return this.before(line, {
      ...line,
      tests: this.withTests(line.tests, this.chance.often(0.8) ? 1 : 0),
      answer: this.varied(line.answer),
    });
  }

  /** Adds tests that held at this moment. Dice come last, so that they are rolled only when all else holds. */
  private withTests(tests: readonly Test[], count: number): Test[] {
    const all = [...tests, ...Array.from({ length: count }, () => this.newTest())];
    return [...all.filter((test) => "term" in test), ...all.filter((test) => "sides" in test).slice(-1)];
  }

  private newTest(): Test {
    const { chance, moment } = this;
    const { question, sample } = this.moments;
    const othersOf = (position: number): Moment["values"] =>
      sample.flatMap(({ values }) =>
        values[position] === undefined || keyOf(values[position]) === keyOf(moment.values[position])
          ? []
          : [values[position]],
      );
    for (let tries = chance.often(0.1) ? 0 : 8; tries > 0; tries--) {
      const term = chance.weighted(question.terms, ({ isClue }) => (isClue ? CLUE_WEIGHT : 1));
      const position = question.terms.indexOf(term!);
      const [value, other] = [moment.values[position], chance.oneOf(othersOf(position))];
      if (!term || value === undefined || other === undefined) continue;
      const { text } = term;
      const { kind } = present(term.type);
      if (kind === "text") {
        const words = chance.oneOf(
          phrasesIn(value as string).filter((each) => !phrasesIn(other as string).includes(each)),
        );
        if (words) return { term: text, is: "saying", value: words };
      } else if (kind !== "number")
        return kind === "member" && chance.often(0.25)
          ? { term: text, is: "other", value: other }
          : { term: text, is: "equal", value };
      else if (typeof value === "number" && chance.often(term.isClue ? 0.4 : 0.1))
        return { term: text, is: "equal", value };
      else if (numberOf(value) > numberOf(other))
        return { term: text, is: "at least", value: Math.floor(numberOf(value)) };
      else return { term: text, is: "at most", value: Math.ceil(numberOf(value)) };
    }
    return { sides: 2 + chance.below(3), upTo: 1 };
  }

  /** Drops a test, or moves its number. */
  private looser(tests: readonly Test[]): readonly Test[] {
    const { chance } = this;
    const position = chance.below(tests.length);
    const test = tests[position]!;
    if ("sides" in test && chance.often(0.7))
      return tests.with(position, { sides: 10, upTo: 1 + chance.below(9) });
    if ("term" in test && test.is.startsWith("at ") && chance.often(0.7))
      return tests.with(position, {
        ...test,
        value: (test.value as number) + this.stride(test.value as number),
      });
    return tests.toSpliced(position, 1);
  }

  private stride(from: number): number {
    const { chance } = this;
    return (
      (chance.often(0.5) ? 1 : -1) *
      (1 + Math.floor(chance.fraction() ** 2 * Math.max(2, Math.abs(from) / 2)))
    );
  }

  /** Takes a part from another answer, drops one, or moves a number. */
  private varied(recipe: Recipe): Recipe {
    const { chance } = this;
    const { question } = this.moments;
    const head = chance.oneOf(this.moment.legal)?.head ?? chance.oneOf(question.heads)!;
    const other = chance.oneOf(head.recipes)!;
    const numberIn = (part: Recipe | null | undefined): number | undefined =>
      part && "value" in part && typeof part.value === "number" ? part.value : undefined;
    const { fields, isForm } = question.probed.question;
    if (!("parts" in recipe)) {
      const number = fields[0]!.takes.kind === "number" ? numberIn(recipe) : undefined;
      return number !== undefined && chance.often(0.7) ? { value: number + this.stride(number) } : other;
    }
    const { parts } = recipe;
    const numbers = isForm
      ? [...parts.keys()].filter(
          (each) => fields[each]!.takes.kind === "number" && numberIn(parts[each]) !== undefined,
        )
      : [];
    if (numbers.length > 0 && chance.often(0.4)) {
      const [one, another] = chance.shuffled(numbers) as [number, number?];
      const amount = this.stride(numberIn(parts[one])!);
      const moved = parts.with(one, { value: numberIn(parts[one])! + amount });
      return {
        parts:
          another !== undefined && chance.often(0.6)
            ? moved.with(another, { value: numberIn(parts[another])! - amount })
            : moved,
      };
    }
    const optional = isForm ? [...parts.keys()].filter((each) => parts[each] && fields[each]!.usual) : [];
    if (optional.length > 0 && chance.often(0.15))
      return { parts: parts.with(chance.oneOf(optional)!, null) };
    if (!("parts" in other) || other.option !== recipe.option) return other;
    const differing = [...parts.keys()].filter(
      (each) => other.parts[each] && keyOf(other.parts[each]) !== keyOf(parts[each]),
    );
    const taken = chance.often(0.5) ? differing : [chance.oneOf(differing)];
    return {
      ...recipe,
      parts: parts.map((part, each) => (taken.includes(each) ? other.parts[each]! : part)),
    };
  }
}

/** Each word, and each two words in a row. */
function phrasesIn(text: string): string[] {
  const words = wordsIn(text);
  return [...words, ...words, ...words.slice(1).map((word, position) => `${words[position]!} ${word}`)];
}
