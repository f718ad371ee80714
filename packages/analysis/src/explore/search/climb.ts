// Improves a plan one small change at a time, and keeps each change that wins its race.
import type { Chance } from "../chance.ts";
import { distinct, keyOf, type Line, type Parts, type Plan, type Recipe, type Test } from "../plans/plan.ts";
import { hasTrait, type Trait } from "../builds/sheets.ts";
import { whenToDepart } from "./departures.ts";
import { Editor } from "./edits.ts";
import { type Moments, momentsOf } from "./moments.ts";
import { type Contest, Race } from "./race.ts";
import type { Workshop } from "./workshop.ts";

/** What a plan must keep to. */
export interface Limits {
  readonly withTrait?: Trait;
  readonly withoutTrait?: Trait;
}

export interface Climb extends Contest, Limits {
  readonly start: Plan;
  /** How many it may play. */
  readonly matches: number;
  /** For one leg of a longer climb, the matches of the whole. */
  readonly fineness?: number;
  /** Lines of other plans, which it tries before its own changes. */
  readonly ideas?: readonly Line[];
  /** It first tries each choice as the one to make whenever it can. */
  readonly sweeps?: boolean;
  /** It ends by dropping each line, test and field that the plan can do without. */
  readonly prunes?: boolean;
}

/** A climb of N matches looks for gains of about the square root of this over N, which lets it try a few hundred changes. */
const FINENESS = 12;
const SMALLEST_GAIN = 0.004;
const MATCHES_WATCHED = 40;
const BUILDS_SWEPT = 6;

export function keepsTo({ withTrait, withoutTrait }: Limits, { sheets }: Plan): boolean {
  return (
    (!withTrait || hasTrait(sheets![0]!, withTrait)) &&
    (!withoutTrait || !sheets!.some((sheet) => hasTrait(sheet, withoutTrait)))
  );
}

/** Each choice that came up, as a line with no tests, and the share of moments in which it was legal. */
export function plainLines(all: readonly Moments[]): { line: Line; legal: number }[] {
  return all
    .toSorted((a, b) => b.count - a.count)
    .flatMap(({ name, question, sample }) =>
      question.heads.flatMap((head) => {
        const recipes = sample.flatMap(({ legal }) =>
          legal.flatMap((each) => (each.head === head ? each.recipe : [])),
        );
        const times = (recipe: unknown): number => recipes.filter((each) => each === recipe).length;
        // A recipe that was legal most often is likely to be one that names no particular target or amount.
        const [answer] = head.recipes.toSorted((a, b) => times(b) - times(a));
        return recipes.length > 0
          ? { line: { question: name, tests: [], answer: answer! }, legal: recipes.length / sample.length }
          : [];
      }),
    );
}

class Climber {
  private readonly race: Race;
  private moments: Moments[] = [];
  private tried = new Set<string>();

  constructor(
    private readonly workshop: Workshop,
    private readonly climb: Climb,
    private readonly chance: Chance,
  ) {
    const gain = Math.min(
      0.1,
      Math.max(SMALLEST_GAIN, Math.sqrt(FINENESS / (climb.fineness ?? climb.matches))),
    );
    this.race = new Race(workshop, climb, climb.start, gain, chance);
  }

  run(): Plan {
    const { race, climb } = this;
    if (!race.seat(climb.start)) return climb.start;
    this.watch();
    const first = (line: Line): Plan => ({ ...race.leader, lines: [line, ...race.leader.lines] });
    const early = [
      ...(climb.ideas ?? []),
      ...(climb.sweeps ? plainLines(this.moments).map(({ line }) => line) : []),
    ];
    for (const line of distinct(early))
      if (race.spent < climb.matches / 2 && !race.leader.lines.some((own) => keyOf(own) === keyOf(line)))
        this.attempt(first(line));
    for (const plan of climb.sweeps ? this.otherBuilds() : [])
      this.attempt({ ...plan, lines: race.leader.lines });
    // A game with few choices runs out of changes to try.
    for (let idle = 0; race.spent < climb.matches && idle < 300;) {
      const { spent } = race;
      this.attempt(this.changed());
      idle = race.spent > spent ? 0 : idle + 1;
    }
    if (climb.prunes) this.prune();
    return race.leader;
  }

  private watch(): void {
    const { race, climb } = this;
    race.seat(race.leader);
    race.spent += 3 * MATCHES_WATCHED;
    this.moments = momentsOf(
      this.workshop,
      climb.contenders.with(climb.side, race.leader),
      climb.side,
      MATCHES_WATCHED,
      this.chance,
    );
    this.tried = new Set([keyOf(race.leader)]);
  }

  private attempt(plan: Plan | undefined): void {
    if (!plan || this.tried.has(keyOf(plan)) || !keepsTo(this.climb, plan)) return;
    this.tried.add(keyOf(plan));
    if (!this.race.isBetter(plan)) return;
    this.race.lead(this.withoutIdleLines(plan));
    this.watch();
  }

  private withoutIdleLines(plan: Plan): Plan {
    const { race } = this;
    const first = this.chance.block();
    race.seat(plan);
    for (let number = 0; number < 150; number++) race.play(first + number);
    const uses = this.workshop.trials.uses(this.climb.side);
    const lines = plan.lines.filter((line) => uses.get(line)! > 0);
    // A line is needless too where the next one gives the same answer, and applies whenever it does.
    const isCovered = ({ question, answer, tests }: Line, position: number): boolean => {
      const next = lines.find((line, place) => place > position && line.question === question);
      const applies = (test: Test): boolean =>
        "term" in test && tests.some((own) => keyOf(own) === keyOf(test));
      return !!next && keyOf(next.answer) === keyOf(answer) && next.tests.every(applies);
    };
    return { ...plan, lines: lines.filter((line, position) => !isCovered(line, position)) };
  }

  private changed(): Plan | undefined {
    const { chance, race, moments } = this;
    if (chance.often(moments.length > 0 ? 0.12 : 1)) return this.rebuilt();
    const editor = new Editor(
      race.leader.lines,
      chance.weighted(moments, ({ count }) => count ** 0.7)!,
      chance,
    );
    const withLines = (lines: readonly Line[] | undefined): Plan | undefined =>
      lines && { ...race.leader, lines };
    if (chance.often(0.4)) return withLines(editor.edit());
    const departure = editor.departure();
    const key = keyOf([departure?.line, departure?.answer]);
    if (!departure || this.tried.has(key)) return undefined;
    this.tried.add(key);
    const tests = whenToDepart(this.workshop, race, this.climb.side, departure, chance);
    return tests && withLines(editor.departing(departure, tests));
  }

  /** Builds far from the leader's, since each small step towards one may gain too little to be seen. */
  private otherBuilds(): Plan[] {
    const { leader } = this.race;
    const sheets = this.chance.shuffled(this.workshop.builds.sheets);
    const plans = leader.sheets
      ? sheets.map((sheet) => ({ ...leader, sheets: leader.sheets!.map(() => sheet) }))
      : [];
    return plans.filter((plan) => keepsTo(this.climb, plan) && this.isLegal(plan)).slice(0, BUILDS_SWEPT);
  }

  private isLegal({ sheets }: Plan): boolean {
    const { workshop, climb } = this;
    return workshop
      .fightersOf(climb.side)
      .every((fighter, place) => workshop.builds.isLegal(sheets![place]!, fighter));
  }

  private rebuilt(): Plan | undefined {
    const { workshop, chance } = this;
    const { lines, sheets } = this.race.leader;
    if (!sheets) return undefined;
    const place = chance.below(sheets.length);
    const sheet = workshop.builds.near(sheets[place]!, workshop.fightersOf(this.climb.side)[place]!, chance);
    return sheet && { lines, sheets: sheets.with(place, sheet) };
  }

  private prune(): void {
    const { race } = this;
    for (let position = race.leader.lines.length - 1; position >= 0; position--) {
      for (let skipped = 0; ;) {
        const { lines } = race.leader;
        const simpler = [
          lines.toSpliced(position, 1),
          ...this.simplerLines(lines[position]!).map((line) => lines.with(position, line)),
        ][skipped];
        if (!simpler) break;
        const plan = { ...race.leader, lines: simpler };
        if (!race.isAsGood(plan)) skipped++;
        else race.lead(plan);
        if (race.leader.lines.length < lines.length) break;
      }
    }
    race.lead(this.withoutIdleLines(race.leader));
  }

  private simplerLines(line: Line): Line[] {
    const { answer, tests } = line;
    const { fields } = this.workshop.survey.questions.get(line.question)!.probed.question;
    const parts = "parts" in answer && answer.option === undefined ? answer.parts : [];
    return [
      ...tests.map((_, position) => ({ ...line, tests: tests.toSpliced(position, 1) })),
      ...parts.flatMap((part, position) =>
        part && fields[position]!.usual ? { ...line, answer: { parts: parts.with(position, null) } } : [],
      ),
      ...parts.flatMap((_, position) =>
        this.plainerParts(line.question, parts, position).map((part) => ({
          ...line,
          answer: { parts: parts.with(position, part) },
        })),
      ),
    ];
  }

  /** With one build and one foe, "the one with the lowest hp" or "with the highest cooldown" can often be named outright. */
  private plainerParts(question: string, parts: Parts["parts"], field: number): Recipe[] {
    const isPlain = (part: Recipe): boolean =>
      "term" in part
        ? part.term === "you" || part.term === "you.opponent"
        : "value" in part && part.value !== null;
    const { fields } = this.workshop.survey.questions.get(question)!.probed.question;
    const own = parts[field];
    if (!own || !("term" in own) || isPlain(own) || fields[field]!.takes.kind !== "one of") return [];
    const legal = this.moments.find(({ name }) => name === question)?.sample.flatMap((each) => each.legal);
    const seen = (legal ?? []).flatMap(({ recipe }) => ("parts" in recipe && recipe.parts[field]) || []);
    return distinct(seen.filter(isPlain));
  }
}

export function climbed(workshop: Workshop, climb: Climb, chance: Chance): Plan {
  return new Climber(workshop, climb, chance).run();
}
