// What a search found, in sentences for someone who knows no statistics.
import { percent, rounded } from "@fight/documents";
import { capitalised, counted, listed, spaced, withCommas } from "@fight/lang";
import { type Data, type Fields, isFields, membersOf } from "@fight/runtime";
import type { Estimate } from "../../statistics/intervals.ts";
import type { Exploration, Learned, MeasuredPlan, Solved } from "../explore.ts";
import { pointsOf, type Score, sum, winsOf } from "../search/score.ts";
import { beats, COUNTER_SIDE, losesTo, NOTICEABLE } from "../stages/counters.ts";
import type { Mend } from "../stages/mend.ts";
import type { BuildWorth, Gap } from "../stages/worth.ts";

const points = (share: number): string => rounded(100 * Math.abs(share), 1);

/** Such as "71% (give or take 1)". */
export function roughly({ value, low, high }: Estimate): string {
  return `${percent(value, 0)} (give or take ${Math.max(1, Math.round(50 * (high - low)))})`;
}

export function gapWords({ change, isSure }: Gap): string {
  return `${change.value < 0 ? "-" : "+"}${points(change.value)} ± ${points(change.high - change.value)}${isSure ? "" : ", may be luck"}`;
}

export function sheetWords(sheet: Fields): string {
  const words = (data: Data): string => {
    if (Array.isArray(data)) return data.map(words).join(" + ") || "none";
    if (isFields(data))
      return (
        Object.entries(data)
          .map(([key, value]) => `${spaced(key)} ${words(value)}`)
          .join(", ") || "none"
      );
    return typeof data === "boolean" ? (data ? "yes" : "no") : spaced(String(data ?? "nothing"));
  };
  return Object.entries(sheet)
    .map(([name, data]) => `${spaced(name)} ${words(data)}`)
    .join("; ");
}

export const planName = ({ signature }: MeasuredPlan): string => capitalised(signature.words);

export function opponentWords({ exploring: { sides } }: Exploration): string {
  const others = sides.slice(1);
  return `${listed(others.map(({ name }) => name))}, played by the bot ${spaced(others[0]!.strategy)}`;
}

/** "wins 70%", with the draws where there are enough to matter. */
export function resultWords(score: Score, side: number): string {
  const draws = score.draws / score.matches;
  return `wins ${roughly(winsOf(score, side))}${draws >= 0.01 ? ` and draws ${percent(draws, 0)}` : ""}`;
}

export const fairFor = ({ mirror, ordinary }: Learned): number =>
  mirror ? pointsOf(mirror, COUNTER_SIDE).value : 1 / ordinary.wins.length;

function planFindings(exploration: Exploration, found: Learned): string[] {
  const { plans, ordinary, otherKind, isDominant, isSymmetric } = found;
  const [best] = plans as [Learned["plans"][number]];
  const { counter, signature, score } = best;
  const { sides, mends } = exploration.exploring;
  const build = best.plan.sheets?.map(sheetWords).join(", beside ");
  const first = `The strongest plan found relies on ${signature.words}${build && !("trait" in signature) ? `, with ${build}` : ""}. It ${resultWords(score, 0)} against ${opponentWords(exploration)}. That bot in its place wins ${percent(winsOf(ordinary, 0).value, 0)}.`;
  if (!counter) return [first];
  const [fair, reply] = [fairFor(found), pointsOf(counter.score, COUNTER_SIDE)];
  const replyWords = resultWords(counter.score, COUNTER_SIDE);
  if (isDominant)
    return [
      first,
      `${capitalised(signature.words)} dominates. The best plan of any other kind ${resultWords(otherKind!.score, COUNTER_SIDE)} against it, so players who find it will have no reason to play otherwise. That is a flaw in the rules, and not only in the bot.${mends ? "" : " Mending (--mend) looks for a change that ends it."}`,
    ];
  if (!isSymmetric)
    return [
      first,
      `The best plan found for ${sides[COUNTER_SIDE]!.name} ${replyWords} against it.${losesTo(reply, fair) ? ` With strong play on both sides, the rules seem to favour ${sides[0]!.name}.` : ""}`,
    ];
  if (beats(reply, fair))
    return [
      first,
      `It has a counter, which ${counter.signature.words === signature.words ? "is of the same kind" : `relies on ${counter.signature.words}`} and ${replyWords} against it. So the plan shows a weakness of the bot, and not yet a flaw in the rules.`,
    ];
  const other =
    otherKind && !losesTo(pointsOf(otherKind.score, COUNTER_SIDE), fair)
      ? ` A plan without ${signature.words} holds its own, so there is more than one way to play well.`
      : "";
  return [first, `Nothing was found that clearly beats it: the best reply ${replyWords}.${other}`];
}

function seatFinding({ exploring: { sides } }: Exploration, mirror: Score): string {
  const shares = sides.map((_, side) => pointsOf(mirror, side));
  const [fair, top] = [
    1 / sides.length,
    shares.indexOf(shares.reduce((a, b) => (b.value > a.value ? b : a))),
  ];
  const seat = top === 0 ? "Going first" : sides.length === 2 ? "Going second" : `Being side ${top + 1}`;
  return shares[top]!.low > fair + NOTICEABLE / 2
    ? `${seat} matters. When every side plays the strongest plan, side ${top + 1} scores ${roughly(shares[top]!)}, where ${percent(fair, 0)} would be fair.`
    : `Going first makes no clear difference. When every side plays the strongest plan, the first scores ${roughly(shares[0]!)}.`;
}

function buildFindings({ ranking, traits, shifts }: BuildWorth): string[] {
  const classes = traits.filter(({ isClass }) => isClass);
  const compared = classes.length > 1 ? classes : traits;
  const [top, bottom] = [compared[0]?.best.points, compared.at(-1)?.best.points];
  const steepest = shifts
    .filter(({ isSure, points: moved }) => isSure && moved)
    .sort((a, b) => Math.abs(b.change.value) / b.points! - Math.abs(a.change.value) / a.points!)[0];
  return [
    ...(ranking.length > 1
      ? [
          `Of ${counted(ranking.length, "build")} tried, the best scores ${roughly(ranking[0]!.points)}: ${sheetWords(ranking[0]!.sheet)}. The worst scores ${roughly(ranking.at(-1)!.points)}: ${sheetWords(ranking.at(-1)!.sheet)}.`,
        ]
      : []),
    ...(top && bottom && top.low > bottom.high + NOTICEABLE
      ? [
          `With its best build and the best play found for it, ${compared[0]!.words} scores ${roughly(top)}, and ${compared.at(-1)!.words} only ${roughly(bottom)}.`,
        ]
      : []),
    ...(steepest
      ? [
          `In the strongest plan's build, each point ${steepest.words} ${steepest.change.value > 0 ? "gains" : "costs"} about ${points(steepest.change.value / steepest.points!)} wins in 100.`,
        ]
      : []),
  ];
}

function mendFindings({ program, isStopped }: Exploration, { plans, isDominant, mend }: Learned): string[] {
  const kind = plans[0]!.signature.words;
  if (!isDominant) return ["No kind of plan was found to dominate, so there is nothing to mend."];
  if (!mend?.found)
    return [isStopped ? "It was stopped before a mending change was found." : noMendWords(mend!, kind)];
  const { turn, rival, rivalPoints, planAgainstBots, ordinary } = mend.found;
  const { before, after } = ordinary;
  const shareBy = (score: Score, ending: number): number =>
    sum(score.wins.map((wins) => wins[ending]!)) / score.matches;
  const moved = membersOf(program.endings).flatMap(({ label, index }) =>
    Math.abs(shareBy(after, index) - shareBy(before, index)) >= 0.02
      ? `wins by ${label} go from ${percent(shareBy(before, index), 0)} to ${percent(shareBy(after, index), 0)} of matches`
      : [],
  );
  const [old, changed] = [before, after].map(({ rounds, matches }) => rounded(rounds / matches, 1)) as [
    string,
    string,
  ];
  const effects = [
    ...moved,
    ...(old === changed ? [] : [`a match lasts ${changed} rounds in place of ${old}`]),
  ];
  return [
    `To mend it, change ${turn.what} from ${turn.from} to ${turn.to}. With both plans learned anew, one that relies on ${rival.signature.words} then scores ${roughly(rivalPoints)} against ${kind}, and ${kind} scores ${roughly(planAgainstBots)} against the bot.`,
    effects.length > 0
      ? `In an ordinary match between bots, ${listed(effects)}.`
      : "An ordinary match between bots hardly changes.",
  ];
}

function noMendWords({ tried, explored }: Mend, kind: string): string {
  const [nearest] = explored.toSorted((a, b) => b.rivalPoints.value - a.rivalPoints.value);
  const near =
    nearest &&
    ` The nearest was ${nearest.turn.what} at ${nearest.turn.to}, after which another kind of plan scores ${roughly(nearest.rivalPoints)}.`;
  return `No one change to ${tried === 1 ? "the setting or cell" : `any of the ${tried} settings and cells`} that it tried ended the dominance of ${kind}.${near ?? ""} It may take a house rule.`;
}

function learnedFindings(exploration: Exploration, found: Learned): string[] {
  const { mirror, builds, choices = [], plans, overview } = found;
  const useless = choices.filter(({ isUsed, isSure, change }) => !isUsed && isSure && change.value < 0);
  const unfinished = plans[0]!.score.unfinished;
  return [
    ...planFindings(exploration, found),
    ...(exploration.exploring.mends ? mendFindings(exploration, found) : []),
    ...(builds ? buildFindings(builds) : []),
    ...(useless.length > 0
      ? [
          `No strong plan found a use for ${listed(
            useless.map(({ words, question }) =>
              ["yes", "no", "pass"].includes(words) ? `${words} (${question})` : words,
            ),
            "or",
            10,
          )}, and the strongest does worse with ${useless.length === 1 ? "it" : "any of them"}.`,
        ]
      : []),
    ...(mirror ? [seatFinding(exploration, mirror)] : []),
    ...(unfinished > 0
      ? [`${withCommas(unfinished)} of the strongest plan's matches did not finish, and count as lost.`]
      : []),
    ...(overview.fault ? [`Some matches met an error in the rules. ${overview.fault}`] : []),
  ];
}

function solvedFindings(
  exploration: Exploration,
  { value, draws, needless, mixes, exploitability }: Solved,
): string[] {
  const { sides, against, mends } = exploration.exploring;
  const [first, second] = sides.map(({ name }) => name) as [string, string];
  const half = draws > 0.0005 ? ", counting a draw as half" : "";
  const isFair = Math.abs(value - 0.5) < 0.001 + exploitability;
  const mixing = mixes.filter(({ answers }) => answers.filter(({ share }) => share > 0.02).length > 1);
  return [
    against === undefined
      ? `With best play, ${first} scores ${percent(value)} and ${second} ${percent(1 - value)}${half}. ${isFair ? "Neither side is favoured." : `So going ${value > 0.5 ? "first" : "second"} is worth ${points(2 * value - 1)} wins in 100.`}`
      : `With best play, ${first} scores ${percent(value)} against ${opponentWords(exploration)}${half}.`,
    ...(against === undefined && mixes.length > 0
      ? [
          mixing.length > 0
            ? "Best play varies its answers at random, so that they cannot be guessed."
            : "Best play never needs to vary its answers, so a player who has learned it has nothing left to decide.",
        ]
      : []),
    ...(needless.length > 0
      ? [
          `Never worth choosing: ${listed(
            needless.map(({ answer, question }) => `${answer} (${question})`),
            "and",
            10,
          )}.`,
        ]
      : []),
    ...(mends
      ? [
          "Mending is for a kind of plan that dominates a larger game. To change who is favoured here, change a setting and explore again.",
        ]
      : []),
  ];
}

export function exploreFindings(exploration: Exploration): string[] {
  const { found, isStopped } = exploration;
  if (!found)
    return [
      isStopped
        ? "It was stopped before it had found anything."
        : "The rules refused every plan that was tried.",
    ];
  return found.method === "solved" ? solvedFindings(exploration, found) : learnedFindings(exploration, found);
}

/** What the method cannot show. */
export function caveats({ exploring, found }: Exploration): string[] {
  if (!found) return [];
  if (found.method === "solved")
    return [
      `Every one of the ${withCommas(found.matches)} ways that a match can go was worked through, so these figures are exact to within ${percent(Math.max(found.exploitability, 0.0001), 2)}. They hold for this line-up and these settings only.`,
      ...(found.isPlanExact
        ? []
        : [
            "Best play here depends on something that a strategy cannot look at, such as earlier answers. The written plan only comes near it.",
          ]),
    ];
  const { source, unlimited } = found.overview;
  const { sides } = exploring;
  return [
    'Each figure comes from matches that the search never saw. "Give or take" and ± say how far luck could have moved it: the truth is that near 19 times in 20. A score counts a draw as part of a win.',
    "This game is too large to solve, so these are the best plans found, and not the best that there are. Finding no counter, or no use for a choice, proves little. More effort, or another seed, may find one.",
    "A plan sees the fields that its seat may see, the round and what it is told in private. It does not remember earlier moves, bluff on a habit, or adapt to its opponent as a person would.",
    ...(sides.length > 2
      ? [
          "With more than two sides, a plan is tried alone against the rest. Alliances, and ganging up on a leader, are not searched.",
        ]
      : []),
    ...(sides.some(({ fighters }) => fighters.length > 1)
      ? [
          "A team plays one plan, and its members share nothing that the rules keep secret. Only its first fighter's build is ranked.",
        ]
      : []),
    ...(source === "create"
      ? [
          "The `require` lines leave sheets too free to search, so the builds are some that `create` made. Where it rolls dice, a good build is partly luck.",
        ]
      : []),
    ...(unlimited.length > 0
      ? [`Nothing limits ${listed(unlimited.map(spaced))} on a sheet, so the search left that as it was.`]
      : []),
  ];
}
