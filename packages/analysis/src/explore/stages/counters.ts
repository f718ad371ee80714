// Looks for what beats each of the best plans. A counter takes the second side, while every other side plays the plan.
import type { Estimate } from "../../statistics/intervals.ts";
import { distinct, type Plan } from "../plans/plan.ts";
import { bestReplies, byKind } from "./replies.ts";
import type { Candidate, Effort, Opposition, Search, Signature } from "./search.ts";

export const COUNTER_SIDE = 1;
export const PLANS_SHOWN = 3;
/** A gap smaller than this share of matches is not worth a finding. */
export const NOTICEABLE = 0.03;

/** How many times a counter that wins is itself taken as a plan, and countered. */
const chains: Record<Effort, number> = { quick: 0, normal: 1, deep: 3 };

/** What a search has found so far. A stop reports it as it stands. */
export interface Findings {
  /** The best of each kind against the game's bots, best first. */
  plans: readonly Candidate[];
  /** Plans for the second side. */
  counters: readonly Plan[];
  /** The plans that were countered. */
  countered: readonly Plan[];
  /** The kind of plan that a counter was looked for without. */
  avoided?: Signature;
}

export function againstPlan(search: Search, plan: Plan): Opposition {
  const contenders = search.bots.map((bot, side) => (side === 0 || search.isSymmetric ? plan : bot));
  return { contenders, side: COUNTER_SIDE };
}

export const fairShare = ({ bots }: Search): number => 1 / bots.length;

export const beats = (points: Estimate, fair: number): boolean => points.low > fair + NOTICEABLE;
export const losesTo = (points: Estimate, fair: number): boolean => points.high < fair - NOTICEABLE;

/** Every plan that could take the second side. */
export function rivalsIn(search: Search, { plans, counters }: Findings): Plan[] {
  return distinct([...counters, ...(search.isSymmetric ? plans.map(({ plan }) => plan) : [])]);
}

export async function findCounters(search: Search, findings: Findings): Promise<void> {
  const counter = async (
    plan: Plan,
    share: number,
    purpose: string,
    avoid?: Signature,
  ): Promise<Candidate | undefined> => {
    const replies = await bestReplies(search, {
      ...againstPlan(search, plan),
      purpose,
      share,
      avoid,
      known: rivalsIn(search, before),
    });
    return replies[0];
  };
  const note = (found: readonly (Candidate | undefined)[], countered: readonly Plan[]): void => {
    findings.counters = distinct([...findings.counters, ...found.flatMap((each) => each?.plan ?? [])]);
    findings.countered = [...findings.countered, ...countered];
  };
  let before = { ...findings };
  const shown = findings.plans.slice(0, PLANS_SHOWN);
  const { plan: best, signature } = shown[0]!;
  const isAvoidable = search.isSymmetric && !("isPlain" in signature);
  const found = await Promise.all([
    ...shown.map(({ plan }, place) => counter(plan, place === 0 ? 0.1 : 0.03, `counter ${place}`)),
    ...(isAvoidable ? [counter(best, 0.12, "other kind", signature)] : []),
  ]);
  note(
    found,
    shown.map(({ plan }) => plan),
  );
  findings.avoided = isAvoidable ? signature : undefined;

  let [last] = found;
  for (let link = 0; link <= chains[search.effort] && search.isSymmetric; link++) {
    const all = distinct([...findings.plans.map(({ plan }) => plan), ...findings.counters]);
    const ranked = await search.ranked(
      all,
      { contenders: search.bots, side: 0 },
      search.part(0.002, 1_000),
      `with counters ${link}`,
    );
    const isOpen = link < chains[search.effort];
    // A counter joins the plans that are shown only while there is time to look for its own counter.
    findings.plans = byKind(ranked.filter(({ plan }) => isOpen || findings.countered.includes(plan)));
    const next = findings.plans
      .slice(0, PLANS_SHOWN)
      .flatMap(({ plan }) => (findings.countered.includes(plan) ? [] : plan));
    if (last && last.points > fairShare(search) + NOTICEABLE && !next.includes(last.plan))
      next.push(last.plan);
    if (!isOpen || next.length === 0) return;
    before = { ...findings };
    const replies = await Promise.all(
      next.map((plan, place) => counter(plan, 0.07 / next.length, `link ${link} ${place}`)),
    );
    note(replies, next);
    last = replies.at(-1);
  }
}
