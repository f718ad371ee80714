// What every stage of a search shares: the workers, the line-up, and how many matches it may play.
import { listed, type Program, spaced } from "@fight/lang";
import { type Fields, membersOf } from "@fight/runtime";
import { Chance } from "../chance.ts";
import type { Crew, ExplorePool } from "../crew.ts";
import type { Overview } from "../jobs.ts";
import type { Contender, Plan } from "../plans/plan.ts";
import { hasTrait, type NamedTrait, type Trait } from "../builds/sheets.ts";
import type { Climb } from "../search/climb.ts";
import { type Matchup, type Score, sum } from "../search/score.ts";
import type { Amendment } from "../search/workshop.ts";

export const efforts = ["quick", "normal", "deep"] as const;
export type Effort = (typeof efforts)[number];

/**
 * Work is counted in matches and not in seconds, so that a seed gives the same result on any machine. With normal effort a
 * game gets as many matches as these steps pay for, within these bounds.
 */
const [STEPS, FEWEST_MATCHES, MOST_MATCHES] = [35e9, 100_000, 4_000_000];
const scales: Record<Effort, number> = { quick: 0.15, normal: 1, deep: 6 };

/** A job plays about this share of a normal search at most, so that a stop never waits long. */
const LONGEST_JOB = 0.035;

/** What sets a plan apart from those of another kind. */
export type Signature = { readonly words: string } & (
  | { readonly ending: number }
  | { readonly trait: Trait }
  | { readonly choice: NonNullable<Climb["withoutChoice"]> }
  | { readonly isPlain: true }
);

export interface Candidate {
  readonly plan: Plan;
  /** On seeds that only choose among candidates. No figure of the report comes from them. */
  readonly score: Score;
  readonly points: number;
  readonly signature: Signature;
}

/** Who a side meets, and under which rules. */
export interface Opposition extends Amendment {
  readonly contenders: readonly Contender[];
  readonly side: number;
}

export class Search {
  readonly matches: number;
  /** The endings by which the game's own bots seldom win. A plan that lives on one of these is a kind of its own. */
  unusualEndings: readonly number[] = [];
  private stage = "";
  private done = 0;
  private planned: number;
  private readonly started: number;

  constructor(
    readonly crew: Crew,
    private readonly pool: ExplorePool,
    readonly program: Program,
    readonly overview: Overview,
    /** The game's own bot for each side. */
    readonly bots: readonly Contender[],
    readonly seed: string,
    readonly effort: Effort,
  ) {
    this.matches = this.planned =
      scales[effort] * Math.max(FEWEST_MATCHES, Math.min(MOST_MATCHES, STEPS / overview.steps));
    this.started = pool.clock.performance.now();
  }

  get hasBuilds(): boolean {
    return this.overview.source !== "own";
  }

  /** Whether a plan for one side makes sense on any other. */
  get isSymmetric(): boolean {
    const { askedOf, ownSheets } = this.overview;
    const [first] = askedOf as [readonly string[]];
    const shared = (asked: readonly string[]): number => asked.filter((name) => first.includes(name)).length;
    return ownSheets.every(
      (own, side) =>
        own.length === ownSheets[0]!.length && shared(askedOf[side]!) >= askedOf[side]!.length / 2,
    );
  }

  /** This share of the whole search, as a number of matches. */
  part(share: number, fewest = 50): number {
    return Math.max(fewest, Math.round(this.matches * share));
  }

  /** A plan that leaves everything to chance, with the side's own sheets. */
  blankFor(side: number): Plan {
    return { lines: [], sheets: this.hasBuilds ? this.overview.ownSheets[side] : undefined };
  }

  /** Names what it is doing. `more` adds to the work that is expected, as a share of the whole. */
  begin(stage: string, more = 0): void {
    [this.stage, this.planned] = [stage, this.planned + more * this.matches];
    this.count(0);
  }

  count(matches: number): void {
    this.done += matches;
    const seconds = (this.pool.clock.performance.now() - this.started) / 1000;
    this.pool.onProgress?.({ stage: this.stage, share: Math.min(0.99, this.done / this.planned), seconds });
  }

  async climb(climb: Climb & Amendment, purpose: string): Promise<Plan> {
    const legs = Math.ceil(climb.matches / ((LONGEST_JOB * this.matches) / scales[this.effort]));
    let { start } = climb;
    for (let leg = 1; leg <= legs; leg++) {
      const own = {
        ...climb,
        start,
        matches: climb.matches / legs,
        fineness: climb.matches,
        prunes: climb.prunes && leg === legs,
      };
      start = await this.crew.run(
        "climb",
        leg === 1 ? own : { ...own, ideas: [], sweeps: false },
        `${purpose} ${leg}`,
        climb.houseRules,
      );
      this.count(own.matches);
    }
    return start;
  }

  /** All play the same seeds, which no other purpose gets. */
  async scores(
    matchups: readonly Matchup[],
    matches: number,
    purpose: string,
    houseRules?: readonly string[],
  ): Promise<Score[]> {
    const first = new Chance(this.seed, purpose).block();
    const size = Math.max(1, Math.floor(Math.min(this.part(0.003) / matches, matchups.length / 2)));
    const batches = Array.from({ length: Math.ceil(matchups.length / size) }, async (_, batch) => {
      const scores = await this.crew.run(
        "score",
        { matchups: matchups.slice(batch * size, (batch + 1) * size), first, matches },
        "",
        houseRules,
      );
      this.count(scores.length * matches);
      return scores;
    });
    return (await Promise.all(batches)).flat();
  }

  /** Best first. */
  async ranked(
    plans: readonly Plan[],
    { contenders, side, settings, houseRules }: Opposition,
    matches: number,
    purpose: string,
  ): Promise<Candidate[]> {
    const matchups = plans.map((plan) => ({ contenders: contenders.with(side, plan), settings }));
    const scores = await this.scores(matchups, matches, purpose, houseRules);
    return plans
      .flatMap((plan, position) => {
        const score = scores[position]!;
        const points = (sum(score.wins[side]!) + score.draws / contenders.length) / score.matches;
        return score.matches > 0
          ? { plan, score, points, signature: this.signatureOf(plan, score, side) }
          : [];
      })
      .sort((a, b) => b.points - a.points);
  }

  endingWords(position: number): string {
    return membersOf(this.program.endings)[position]!.label;
  }

  classOf(sheet: Fields | undefined): NamedTrait | undefined {
    // Sheets that `create` made differ in everything, so no one field of theirs is a class.
    return sheet && this.overview.source === "require"
      ? this.overview.traits.find((trait) => trait.isClass && hasTrait(sheet, trait))
      : undefined;
  }

  signatureOf({ sheets }: Plan, score: Score, side: number): Signature {
    const wins = score.wins[side]!;
    const ending = this.unusualEndings.find((position) => wins[position]! > sum(wins) / 2);
    if (ending !== undefined) return { ending, words: `winning by ${this.endingWords(ending)}` };
    // A side that is asked other things, such as a boss, has no choice among the first side's classes.
    const classes =
      side === 0 || this.isSymmetric ? (sheets ?? []).flatMap((sheet) => this.classOf(sheet) ?? []) : [];
    const [trait] = classes;
    if (trait)
      return {
        trait,
        words:
          classes.length === 1
            ? trait.words
            : `a team of ${listed(classes.map(({ member }) => spaced(member)).sort())}`,
      };
    const [choice, ...others] = score.choices[side]!.filter(({ words }) => words !== "pass");
    if (!choice) return { isPlain: true, words: "plain play" };
    const asCommon = others
      .filter(({ question, times }) => question === choice.question && times >= choice.times / 2)
      .slice(0, 2);
    const where = ["yes", "no"].includes(choice.words)
      ? ` for ${this.overview.questionWords[choice.question]!}`
      : "";
    return {
      choice,
      words: `choosing ${listed([choice, ...asCommon].map(({ words }) => `"${words}"`).sort())}${where}`,
    };
  }

  /** Whether the candidate leans on this, though it may lean on something else more. */
  uses({ plan, score }: Pick<Candidate, "plan" | "score">, side: number, signature: Signature): boolean {
    if ("ending" in signature) return score.wins[side]![signature.ending]! > sum(score.wins[side]!) / 4;
    if ("trait" in signature) return !!plan.sheets?.some((sheet) => hasTrait(sheet, signature.trait));
    const choice = "choice" in signature ? signature.choice : undefined;
    return (
      !choice ||
      score.choices[side]!.some(
        ({ question, words }) => question === choice.question && words === choice.words,
      )
    );
  }
}

/** What keeps a climb to this kind of plan. */
export function keeping(signature: Signature | undefined): Pick<Climb, "ending" | "withTrait"> {
  if (signature && "ending" in signature)
    return { ending: { position: signature.ending, worth: 1, otherwise: 0.8 } };
  return signature && "trait" in signature ? { withTrait: signature.trait } : {};
}

/** What keeps a climb away from it. */
export function avoiding(
  signature: Signature | undefined,
): Pick<Climb, "ending" | "withoutTrait" | "withoutChoice"> {
  if (!signature || "isPlain" in signature) return {};
  if ("ending" in signature) return { ending: { position: signature.ending, worth: 0, otherwise: 1 } };
  return "trait" in signature ? { withoutTrait: signature.trait } : { withoutChoice: signature.choice };
}
