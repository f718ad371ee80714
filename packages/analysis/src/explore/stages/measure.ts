// Measures the plans that a search found, as they are written, and judges whether the best one dominates.
import type { Description } from "../jobs.ts";
import type { Contender, Plan } from "../plans/plan.ts";
import { pointsOf, type Score } from "../search/score.ts";
import type { Written } from "../search/written.ts";
import {
  againstPlan,
  beats,
  COUNTER_SIDE,
  fairShare,
  type Findings,
  losesTo,
  PLANS_SHOWN,
  rivalsIn,
} from "./counters.ts";
import type { Candidate, Search, Signature } from "./search.ts";

/** A plan as it was written, and how that fared on seeds that the search never saw. */
export interface MeasuredPlan extends Written, Description {
  readonly plan: Plan;
  readonly side: number;
  readonly signature: Signature;
}

export interface ReportedPlan extends MeasuredPlan {
  /** Absent if none was looked for. */
  readonly counter?: MeasuredPlan;
}

export interface Measured {
  readonly plans: readonly ReportedPlan[];
  /** Every side plays the best plan, with the same sheets. */
  readonly levelMatch?: Score;
  /** What a counter must score to be the plan's equal. */
  readonly fair: number;
  /** The best answer to the best plan that is of another kind. */
  readonly otherKind?: MeasuredPlan;
  readonly isDominant: boolean;
}

export async function measure(
  search: Search,
  findings: Findings,
  matches: number,
  hasCounters: boolean,
): Promise<Measured> {
  const { crew, bots } = search;
  const written = async (
    plan: Plan,
    contenders: readonly Contender[],
    side: number,
  ): Promise<MeasuredPlan> => {
    const result = await crew.run("written", { contenders: contenders.with(side, plan), side, matches });
    const description = await crew.run("describe", {
      plan,
      side,
      leftToChance: result.score.leftToChance[side]!,
    });
    search.count(matches);
    return { ...result, ...description, plan, side, signature: search.signatureOf(plan, result.score, side) };
  };
  let otherKind: Promise<MeasuredPlan> | undefined;
  const reported = async ({ plan, signature }: Candidate, place: number): Promise<ReportedPlan> => {
    const own = written(plan, bots, 0);
    if (!findings.countered.includes(plan)) return own;
    const opposition = againstPlan(search, plan);
    const rivals = await search.ranked(
      rivalsIn(search, findings).filter((each) => each !== plan),
      opposition,
      Math.ceil(matches / 4),
      `rivals ${place}`,
    );
    const counter = rivals[0] && written(rivals[0].plan, opposition.contenders, COUNTER_SIDE);
    const other =
      place === 0 &&
      findings.avoided?.words === signature.words &&
      rivals.find((each) => !search.uses(each, COUNTER_SIDE, signature));
    if (other)
      otherKind = other === rivals[0] ? counter : written(other.plan, opposition.contenders, COUNTER_SIDE);
    return { ...(await own), signature, counter: await counter };
  };
  const [best] = findings.plans as [Candidate];
  const level = { ...best.plan, sheets: best.plan.sheets ?? search.overview.ownSheets[0] };
  const [mirror, ...plans] = await Promise.all([
    hasCounters && search.isSymmetric
      ? search.scores(
          [best.plan, level].map((plan) => againstPlan(search, plan)),
          matches,
          "mirror",
        )
      : undefined,
    ...findings.plans.slice(0, PLANS_SHOWN).map(reported),
  ]);
  const other = await otherKind;
  const { counter, signature, score } = plans[0]!;
  const fair = mirror?.[0]!.matches ? pointsOf(mirror[0], COUNTER_SIDE).value : fairShare(search);
  // Some choice is always made most often, so leaning on one is a flaw only where nothing at all beats the plan.
  const isUnbeaten =
    !("choice" in signature) || !counter || !beats(pointsOf(counter.score, COUNTER_SIDE), fair);
  const isDominant =
    !!other &&
    isUnbeaten &&
    beats(pointsOf(score, 0), fairShare(search)) &&
    losesTo(pointsOf(other.score, COUNTER_SIDE), fair);
  return {
    plans,
    levelMatch: mirror?.[1]!.matches ? mirror[1] : undefined,
    fair,
    otherKind: other,
    isDominant,
  };
}
