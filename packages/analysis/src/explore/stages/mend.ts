// Looks for the smallest change to a setting or a table after which another kind of plan holds its own.
import type { Estimate } from "../../statistics/intervals.ts";
import { StudyError } from "../../study/plan.ts";
import type { Plan } from "../plans/plan.ts";
import type { Knob, Turn } from "../search/knobs.ts";
import { type Matchup, pointsOf, type Score, sum } from "../search/score.ts";
import { againstPlan, COUNTER_SIDE, fairShare, NOTICEABLE } from "./counters.ts";
import { bestReplies } from "./replies.ts";
import { type Candidate, keeping, type Search, type Signature } from "./search.ts";

export interface Mending {
  readonly turn: Turn;
  /** After the change, with both plans learned anew: the dominant kind against the game's bots, and the best other kind against it. */
  readonly planAgainstBots: Estimate;
  readonly rival: Candidate;
  readonly rivalPoints: Estimate;
  /** What the same rival scores under the rules as they are. */
  readonly rivalUnchanged: Estimate;
  /** The game's own bots among themselves. */
  readonly ordinary: { readonly before: Score; readonly after: Score };
}

export interface Mend {
  /** How many settings and cells were tried, and the changes after which the rival still fell short. */
  readonly tried: number;
  readonly explored: readonly { readonly turn: Turn; readonly rivalPoints: Estimate }[];
  readonly found?: Mending;
}

const MOST_FOLLOWED = 10;
const MOST_EXPLORED = 5;
/** The rival has not yet learned the new rules when a change is first tried, so it may fall this far short. */
const STILL_TO_LEARN = 0.06;

/** How much a change alters an ordinary match: its winners, its endings and its length. */
export function disturbance(before: Score, after: Score): number {
  const shares = ({ wins, draws, unfinished, matches }: Score): number[] =>
    [...wins.flat(), draws, unfinished].map((count) => count / matches);
  const [old, changed] = [shares(before), shares(after)];
  const lengths = [before, after].map(({ rounds, matches }) => rounds / matches + 1) as [number, number];
  return (
    sum(old.map((share, position) => Math.abs(share - changed[position]!))) / 2 +
    Math.abs(Math.log(lengths[1] / lengths[0]))
  );
}

export async function findMend(
  search: Search,
  plan: Plan,
  signature: Signature,
  rival: Plan,
  mend: { -readonly [Key in keyof Mend]: Mend[Key] },
): Promise<void> {
  const { crew, bots } = search;
  const fair = fairShare(search);
  const duel = (own: Plan, other: Plan): Matchup => ({
    contenders: againstPlan(search, own).contenders.with(COUNTER_SIDE, other),
  });
  /** Gives nothing where the rules refuse the change. */
  const scoreAfter = async (
    turn: Turn | undefined,
    matchup: Matchup,
    matches: number,
    purpose: string,
  ): Promise<Score | undefined> => {
    try {
      const [score] = await search.scores(
        [{ ...matchup, settings: turn?.settings }],
        matches,
        purpose,
        turn?.houseRules,
      );
      return score!.matches > 0 && score!.unfinished < matches / 100 ? score : undefined;
    } catch (error) {
      if (error instanceof StudyError) return undefined;
      throw error;
    }
  };
  const rivalAfter = async (turn: Turn | undefined, matches: number): Promise<number> => {
    const score = await scoreAfter(turn, duel(plan, rival), matches, "mend duel");
    return score ? pointsOf(score, COUNTER_SIDE).value : 0;
  };

  const knobs = await crew.run("knobs", duel(plan, rival));
  mend.tried = new Set(knobs.map(([turn]) => turn!.what)).size;
  const [few, more] = [search.part(0.1 / (knobs.length + 1), 200), Math.min(5_000, search.part(0.002, 500))];
  const [base, ...farthest] = await Promise.all(
    [undefined, ...knobs.map((knob) => knob.at(-1))].map((turn) => rivalAfter(turn, few)),
  );
  const promising = knobs
    .map((knob, position) => ({ knob, gain: farthest[position]! - base! }))
    .filter(({ gain }) => gain > (fair - STILL_TO_LEARN - base!) / 2)
    .sort((a, b) => b.gain / b.knob.at(-1)!.size - a.gain / a.knob.at(-1)!.size)
    .slice(0, MOST_FOLLOWED);

  const before = (await scoreAfter(undefined, { contenders: bots }, 2 * more, "mend ordinary"))!;
  const enough = async (knob: Knob): Promise<{ turn: Turn; cost: number }[]> => {
    const turns = [];
    for (const turn of knob) {
      if (
        turns.length === 0 &&
        (await rivalAfter(turn, more)) < fair - STILL_TO_LEARN &&
        turn !== knob.at(-1)
      )
        continue;
      const after = await scoreAfter(turn, { contenders: bots }, 2 * more, "mend ordinary");
      if (after) turns.push({ turn, cost: turn.size + disturbance(before, after) });
      if (turns.length === 2) break;
    }
    return turns;
  };
  const turns = (await Promise.all(promising.map(({ knob }) => enough(knob))))
    .flat()
    .sort((a, b) => a.cost - b.cost);

  /** The rival's score against whichever of these holds it down best. */
  const unchanged = async (plans: readonly Plan[], other: Plan): Promise<Estimate> => {
    const scores = await search.scores(
      plans.map((own) => duel(own, other)),
      4 * more,
      "mend unchanged",
    );
    return scores.map((score) => pointsOf(score, COUNTER_SIDE)).sort((a, b) => a.value - b.value)[0]!;
  };

  for (const [number, { turn }] of turns.slice(0, MOST_EXPLORED).entries()) {
    search.begin(`Trying ${turn.what} at ${turn.to}`, 0.3);
    const { settings, houseRules } = turn;
    const against = (other: Plan): Parameters<typeof bestReplies>[1] => ({
      ...againstPlan(search, other),
      settings,
      houseRules,
      purpose: `mend ${number}`,
      share: 0.12,
    });
    const relearn = async (start: Plan, other: Plan, step: string): Promise<Plan> => {
      const opposition = { contenders: duel(start, other).contenders, side: 0, settings, houseRules };
      const climb = { ...opposition, ...keeping(signature), start, matches: search.part(0.03), sweeps: true };
      const plans = await Promise.all(
        [1, 2].map((each) => search.climb(climb, `mend ${number} ${step} ${each}`)),
      );
      const ranked = await search.ranked([start, ...plans], opposition, more, `mend ${number} ${step}`);
      return ranked.find((each) => search.uses(each, 0, signature))?.plan ?? start;
    };
    const relearned = await relearn(plan, rival, "first");
    const [other] = await bestReplies(search, { ...against(relearned), avoid: signature, known: [rival] });
    if (!other) continue;
    // The dominant kind has the last word, so that the change is not judged against a plan that is out of date.
    const last = await relearn(relearned, other.plan, "last");
    const measured = async (matchup: Matchup, side: number): Promise<Score> =>
      (await crew.run("written", { ...matchup, settings, side, matches: 4 * more }, "", houseRules)).score;
    const rivalPoints = pointsOf(await measured(duel(last, other.plan), COUNTER_SIDE), COUNTER_SIDE);
    if (rivalPoints.value < fair - NOTICEABLE) {
      mend.explored = [...mend.explored, { turn, rivalPoints }];
      continue;
    }
    // More search can find a better rival whatever the change, so the change alone must be worth the gap that was found.
    const rivalUnchanged = await unchanged([plan, last], other.plan);
    if (rivalPoints.value - rivalUnchanged.value < Math.max(NOTICEABLE, fair - NOTICEABLE - base!)) continue;
    const [own, old, after] = await Promise.all([
      measured({ contenders: bots.with(0, last) }, 0),
      scoreAfter(undefined, { contenders: bots }, 4 * more, "mended ordinary"),
      scoreAfter(turn, { contenders: bots }, 4 * more, "mended ordinary"),
    ]);
    mend.found = {
      turn,
      planAgainstBots: pointsOf(own, 0),
      rival: other,
      rivalPoints,
      rivalUnchanged,
      ordinary: { before: old!, after: after! },
    };
    return;
  }
}
