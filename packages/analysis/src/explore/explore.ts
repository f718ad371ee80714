// Finds strong play in any game: exactly where it is small, and otherwise by search.
import type { Program } from "@fight/lang";
import { type Case, makeCase, gameFor } from "../study/cases.ts";
import { type LineUpReader, StudyError, type StudyPlan } from "../study/plan.ts";
import { Crew, type ExplorePool, Stopped } from "./crew.ts";
import type { Description, Overview } from "./jobs.ts";
import type { Contender } from "./plans/plan.ts";
import { pointsOf, type Score, sum } from "./search/score.ts";
import type { Written } from "./search/written.ts";
import type { Solution } from "./solve/solution.ts";
import { findCounters, type Findings, PLANS_SHOWN, worthShowing } from "./stages/counters.ts";
import { measure, type Measured, type ReportedPlan } from "./stages/measure.ts";
import { findMend, type Mend } from "./stages/mend.ts";
import { bestReplies } from "./stages/replies.ts";
import { type Candidate, type Effort, Search } from "./stages/search.ts";
import { buildWorth, type BuildWorth, choiceWorth, type ChoiceWorth } from "./stages/worth.ts";

export interface ExplorePlan extends Pick<StudyPlan, "rules" | "who" | "changes" | "seed"> {
  readonly effort: Effort;
  /** Looks only for the first side's best reply to this strategy. */
  readonly against?: string;
  /** The characters play with the sheets that they have. */
  readonly keepsSheets?: boolean;
  readonly mends?: boolean;
}

export interface Exploring extends Case, Omit<ExplorePlan, "changes"> {}

export interface Learned extends Measured {
  readonly method: "learned";
  readonly overview: Overview;
  readonly isSymmetric: boolean;
  /** The game's bots among themselves. */
  readonly ordinary: Score;
  readonly builds?: BuildWorth;
  readonly choices?: readonly ChoiceWorth[];
  readonly mend?: Mend;
}

export interface Solved extends Solution, Description {
  readonly method: "solved";
  /** The written plan on the first side, against the game's bot. */
  readonly written: Written;
}

export interface Exploration {
  readonly exploring: Exploring;
  readonly program: Program;
  readonly seconds: number;
  readonly isStopped: boolean;
  /** Absent if it was stopped before it had anything. */
  readonly found?: Learned | Solved;
}

const MEASURED = { quick: 4_000, normal: 10_000, deep: 40_000 };
/** An ending is unusual if the game's bots win less than this share of their matches by it. */
const UNUSUAL = 0.35;

/** Throws a `StudyError`, or whatever `readLineUp` does. */
export async function designExploration(plan: ExplorePlan, readLineUp: LineUpReader): Promise<Exploring> {
  const game = gameFor(plan.rules);
  if (!game.program.match) throw new StudyError("This game has no `match` to play.");
  if (plan.mends && plan.against !== undefined)
    throw new StudyError(
      "Mending needs the search for counters, so it cannot go with a strategy to play against.",
    );
  const base = await makeCase({ ...plan, changes: plan.changes ?? [], game, readLineUp });
  if (base.sides.length < 2)
    throw new StudyError("Strong play is play that beats another side, and this match has only one.");
  if (plan.against === undefined) return { ...plan, ...base };
  const strategies = base.sides.map(() => ({ strategy: plan.against! }));
  return { ...plan, ...(await makeCase({ ...base, strategies })) };
}

function orStopped<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => (error instanceof Stopped ? undefined : Promise.reject(error)));
}

export async function runExploration(exploring: Exploring, pool: ExplorePool): Promise<Exploration> {
  const { rules, setup, sides, seed, game, keepsSheets = false } = exploring;
  const started = pool.clock.performance.now();
  const members = setup.sides!.map((side) => Object.values(side).flat());
  const lineUp = { setup, sides: sides.map(({ fighters }, side) => ({ fighters, members: members[side]! })) };
  const crew = new Crew(pool, { rules, lineUp, seed, keepsSheets });
  const explored = async (): Promise<Learned | Solved | undefined> => {
    pool.onProgress?.({ stage: "Reading the rules", share: 0, seconds: 0 });
    const overview = await crew.run("overview", undefined);
    const bots = sides.map(({ strategy }) => ({ strategy }));
    const search = new Search(crew, pool, game.program, overview, bots, seed, exploring.effort);
    const isDuel = members.length === 2 && members.every(({ length }) => length === 1);
    return (
      (isDuel && !search.hasBuilds ? await solved(search, exploring) : undefined) ??
      learned(search, exploring)
    );
  };
  try {
    const found = await orStopped(explored());
    return {
      exploring,
      program: game.program,
      seconds: (pool.clock.performance.now() - started) / 1000,
      isStopped: crew.isStopped,
      found,
    };
  } finally {
    crew.dismiss();
  }
}

async function solved(search: Search, { against, effort }: Exploring): Promise<Solved | undefined> {
  const { crew, bots } = search;
  search.begin("Walking through every match");
  const solution = await crew.run(
    "solve",
    bots.map((bot, side): Contender => (side === 0 || against === undefined ? { lines: [] } : bot)),
    "solve",
  );
  if (!solution) return undefined;
  crew.windUp();
  const { plan } = solution;
  const written = await crew.run("written", {
    contenders: bots.with(0, plan),
    side: 0,
    matches: MEASURED[effort],
  });
  const description = await crew.run("describe", { plan, side: 0, leftToChance: [] });
  return { method: "solved", ...solution, ...description, written };
}

async function learned(search: Search, { against, mends, effort }: Exploring): Promise<Learned | undefined> {
  const { crew, bots, overview } = search;
  const matches = Math.min(MEASURED[effort], search.part(0.02, 1_000));
  const [ordinary] = (await search.scores([{ contenders: bots }], Math.min(matches, 4_000), "ordinary")) as [
    Score,
  ];
  if (ordinary.unfinished === ordinary.matches)
    throw new StudyError(
      `No match of this line-up comes to an end${overview.fault ? `. ${overview.fault}` : "."}`,
    );
  const byEnding = ordinary.wins[0]!.map((_, ending) => sum(ordinary.wins.map((wins) => wins[ending]!)));
  search.unusualEndings = byEnding.flatMap((wins, ending) => (wins < UNUSUAL * sum(byEnding) ? ending : []));

  const usual = pointsOf(ordinary, 0).value;
  const findings: Findings = { plans: [], counters: [], countered: [] };
  const worth: { builds?: BuildWorth; choices?: ChoiceWorth[] } = {};
  const searching = async (): Promise<void> => {
    search.begin("Looking for strong plans");
    const onFound = (plans: readonly Candidate[]): unknown => (findings.plans = plans);
    findings.plans = await bestReplies(search, {
      contenders: bots,
      side: 0,
      purpose: "plans",
      share: against === undefined ? 0.42 : 0.8,
      onFound,
    });
    const first = findings.plans.map(({ plan }) => plan);
    findings.plans = worthShowing(findings.plans, usual);
    if (against === undefined && first.length > 0) {
      search.begin("Looking for counters");
      await findCounters(search, findings, usual);
    }
    const [best, ...others] = [...findings.plans.map(({ plan }) => plan), ...first];
    if (!best) return;
    search.begin(
      "Weighing builds and choices",
      overview.traits.length > 0 && overview.source === "require" ? 0.2 : 0,
    );
    const strong = [...findings.plans.slice(1, PLANS_SHOWN).map(({ plan }) => plan), ...findings.counters];
    await Promise.all([
      search.hasBuilds &&
        buildWorth(search, [best, ...others, ...(search.isSymmetric ? findings.counters : [])]).then(
          (builds) => (worth.builds = builds),
        ),
      choiceWorth(search, best, strong).then((choices) => (worth.choices = choices)),
    ]);
  };
  await orStopped(searching());
  if (findings.plans.length === 0) return undefined;

  crew.windUp();
  search.begin("Measuring the plans as they are written");
  const measured = await measure(
    search,
    findings,
    crew.isStopped ? Math.min(matches, 2_000) : matches,
    against === undefined,
  );
  const result = {
    method: "learned",
    overview,
    isSymmetric: search.isSymmetric,
    ordinary,
    ...measured,
    ...worth,
  } as const;
  const [best] = measured.plans as [ReportedPlan];
  if (!mends || !measured.isDominant || !measured.otherKind || !crew.carryOn()) return result;
  search.begin("Trying the settings and tables", 0.3);
  const mend = { tried: 0, explored: [] };
  await orStopped(findMend(search, best.plan, best.signature, measured.otherKind.plan, mend));
  return { ...result, mend };
}
