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

/** The best of each kind, apart from any that does worse than the game's own bot. */
export function worthShowing(candidates: readonly Candidate[], ordinary: number): Candidate[] {
  return byKind(candidates).filter(({ points }, place) => place === 0 || points > ordinary);
}

/** `ordinary` is what the game's bot scores on the first side. */
export async function findCounters(search: Search, findings: Findings, ordinary: number): Promise<void> {
  const counterEach = async (
    plans: readonly Plan[],
    shareOf: (place: number) => number,
    purpose: string,
    avoid?: Signature,
  ): Promise<(Candidate | undefined)[]> => {
    const known = rivalsIn(search, findings);
    const searches = plans.map((plan, place) =>
      bestReplies(search, {
        ...againstPlan(search, plan),
        purpose: `${purpose} ${place}`,
        share: shareOf(place),
        avoid,
        known,
      }),
    );
    const found = (await Promise.all(searches)).map(([best]) => best);
    findings.counters = distinct([...findings.counters, ...found.flatMap((each) => each?.plan ?? [])]);
    findings.countered = [...findings.countered, ...plans];
    return found;
  };
  const shown = (): Plan[] => findings.plans.slice(0, PLANS_SHOWN).map(({ plan }) => plan);
  let [last] = await counterEach(shown(), (place) => (place === 0 ? 0.1 : 0.04), "counter");
  if (!search.isSymmetric) return;

  for (let link = 0; link <= chains[search.effort]; link++) {
    const all = distinct([...findings.plans.map(({ plan }) => plan), ...findings.counters]);
    const ranked = await search.ranked(
      all,
      { contenders: search.bots, side: 0 },
      search.part(0.002, 1_000),
      `with counters ${link}`,
    );
    const isOpen = link < chains[search.effort];
    // A counter joins the plans that are shown only while there is time to look for its own counter.
    findings.plans = worthShowing(
      ranked.filter(({ plan }) => isOpen || findings.countered.includes(plan)),
      ordinary,
    );
    const next = shown().filter((plan) => !findings.countered.includes(plan));
    if (last && last.points > fairShare(search) + NOTICEABLE && !next.includes(last.plan))
      next.push(last.plan);
    if (!isOpen || next.length === 0) break;
    last = (await counterEach(next, () => 0.07 / next.length, `link ${link}`)).at(-1);
  }

  const { plan, signature } = findings.plans[0]!;
  if ("isPlain" in signature) return;
  await counterEach([plan], () => 0.14, "other kind", signature);
  findings.avoided = signature;
}
