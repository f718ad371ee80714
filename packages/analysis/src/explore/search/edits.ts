// Small changes to a plan, for a climb to try.
import type { Chance } from "../chance.ts";
import { distinct, keyOf, type Line, type Recipe, type Test } from "../plans/plan.ts";
import type { Departure } from "./departures.ts";
import type { Moment, Moments } from "./moments.ts";

/** A plan must stay short enough to read. */
const MOST_LINES = 9;

export class Editor {
  private readonly moment: Moment;

  constructor(
    private readonly lines: readonly Line[],
    private readonly moments: Moments,
    private readonly chance: Chance,
  ) {
    this.moment = chance.oneOf(moments.sample)!;
  }

  /** Another answer for this moment: some other choice, or much the same with a part changed. */
  departure(): Departure | undefined {
    const { chance, moments, moment } = this;
    const { line } = moment;
    const answer =
      line && "parts" in line.answer && chance.often(0.6)
        ? this.varied(line.answer)
        : chance.oneOf(moment.legal)?.recipe;
    const hasRoom = this.lines.filter(({ question }) => question === moments.name).length < MOST_LINES;
    return answer && hasRoom && keyOf(answer) !== keyOf(line?.answer) ? { moments, line, answer } : undefined;
  }

  /** The lines with the departure made under these tests. */
  departing({ moments, line, answer }: Departure, tests: readonly Test[]): Line[] {
    return this.before(line, {
      question: moments.name,
      tests: distinct([...(line?.tests ?? []), ...tests]),
      answer,
    });
  }

  /** Gives nothing when the change that it drew does not apply. */
  edit(): readonly Line[] | undefined {
    const { chance, lines } = this;
    const own = lines.filter(({ question }) => question === this.moments.name);
    const line = (chance.often(0.5) && this.moment.line) || chance.oneOf(own);
    const added = (tests: Test[]): Line[] | undefined => {
      const departure = this.departure();
      return departure && this.departing(departure, tests);
    };
    const edits: [weight: number, edit: () => readonly Line[] | undefined][] = [
      [3, () => added([])],
      [2, () => added([{ sides: 2 + chance.below(3), upTo: 1 }])],
    ];
    if (line)
      edits.push(
        [5, () => this.replaced(line, { answer: this.varied(line.answer) })],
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
    if (optional.length > 1 && chance.often(0.35))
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
