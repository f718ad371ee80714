// What a search found, in sentences for someone who knows no statistics.
import { percent, rounded } from "@fight/documents";
import { capitalised, counted, listed, withCommas } from "@fight/lang";
import { membersOf } from "@fight/runtime";
import type { Exploration, Learned, Solved } from "../explore.ts";
import { pointsOf, type Score, sum, winsOf } from "../search/score.ts";
import { beats, COUNTER_SIDE, losesTo, NOTICEABLE } from "../stages/counters.ts";
import type { Mend } from "../stages/mend.ts";
import type { BuildWorth } from "../stages/worth.ts";
import { buildWords, opponentWords, points, resultWords, roughly, sheetWords } from "./words.ts";

/** A class or an item that is worth this share of matches is one that every strong build will have. */
const MUST_HAVE = 0.08;

function mustHaves(builds: BuildWorth | undefined): BuildWorth["traits"] {
  return builds?.traits.filter(({ isSure, change }) => isSure && change.value >= MUST_HAVE) ?? [];
}

/** The answer to "what is overpowered?". */
function verdict(
  { exploring: { mends } }: Exploration,
  { plans, isDominant, otherKind, builds }: Learned,
): string[] {
  const { signature, counter } = plans[0]!;
  if (isDominant)
    return [
      `${capitalised(signature.words)} dominates. The best plan of any other kind ${resultWords(otherKind!.score, COUNTER_SIDE)} against it, so players who find it will have no reason to play otherwise. That is a flaw in the rules, and not only in the bot.${mends ? "" : " Mending (--mend) looks for a change that ends it."}`,
    ];
  const needed = mustHaves(builds).slice(0, 3);
  const costs = needed.map(({ words, change }) => `${points(change.value, 0)} fewer without ${words}`);
  if (needed.length > 0)
    return [
      `${capitalised(listed(needed.map(({ words }) => words)))} may be overpowered. Of 100 matches against the bot, the best build that is left wins ${listed(costs)}.`,
    ];
  return counter ? ["No kind of plan was found to dominate."] : [];
}

function planFindings(exploration: Exploration, found: Learned): string[] {
  const { plans, ordinary, otherKind, isDominant, isSymmetric, fair } = found;
  const [best] = plans as [Learned["plans"][number]];
  const { counter, signature, score } = best;
  const build = buildWords(exploration, best).join(". ");
  const first = `The strongest plan found relies on ${signature.words}. It ${resultWords(score, 0)} against ${opponentWords(exploration)}, where the bot itself wins ${percent(winsOf(ordinary, 0).value, 0)}.${build && ` Its build is ${build}.`}`;
  if (!counter || isDominant) return [first];
  const [reply, replyWords] = [
    pointsOf(counter.score, COUNTER_SIDE),
    resultWords(counter.score, COUNTER_SIDE),
  ];
  if (!isSymmetric)
    return [
      first,
      `The best plan found for ${exploration.exploring.sides[COUNTER_SIDE]!.name} ${replyWords} against it.${losesTo(reply, fair) ? " With strong play on both sides, the rules seem to favour the first side." : ""}`,
    ];
  if (beats(reply, fair))
    return [
      first,
      `It has a counter, which ${counter.signature.words === signature.words ? "is of the same kind" : `relies on ${counter.signature.words}`} and ${replyWords} against it. So much of its edge comes from a weakness of the bot.`,
    ];
  const hasRival = otherKind && !losesTo(pointsOf(otherKind.score, COUNTER_SIDE), fair);
  const other = hasRival
    ? ` A plan that relies on ${otherKind.signature.words} holds its own, so there is more than one way to play well.`
    : "";
  return [first, `Nothing was found that clearly beats it: the best reply ${replyWords}.${other}`];
}

function seatFinding({ exploring: { sides } }: Exploration, mirror: Score): string {
  const shares = sides.map((_, side) => pointsOf(mirror, side));
  const [fair, top] = [
    1 / sides.length,
    shares.indexOf(shares.reduce((a, b) => (b.value > a.value ? b : a))),
  ];
  const seat =
    top === 0
      ? "Going first, as the side that is named first,"
      : sides.length === 2
        ? "Going second, as the side that is named second,"
        : `Being side ${top + 1}`;
  return shares[top]!.low > fair + NOTICEABLE / 2
    ? `${seat} matters. When every side has the strongest plan and its build, side ${top + 1} scores ${roughly(shares[top]!)}, where ${percent(fair, 0)} would be fair.`
    : `Going first, as the side that is named first, makes no clear difference. When every side has the strongest plan and its build, the first scores ${roughly(shares[0]!)}.`;
}

function buildFindings({ ranking, traits, shifts }: BuildWorth): string[] {
  const compared = traits
    .filter(({ isClass }) => isClass)
    .sort((a, b) => b.best.points.value - a.best.points.value);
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

function mendFindings(
  { exploring, program, isStopped }: Exploration,
  { plans, isDominant, mend }: Learned,
): string[] {
  const kind = plans[0]!.signature.words;
  if (!isDominant) return ["There is nothing to mend, since no kind of plan dominates."];
  if (!mend?.found)
    return [isStopped ? "It was stopped before a mending change was found." : noMendWords(mend!, kind)];
  const { turn, rival, rivalPoints, rivalUnchanged, planAgainstBots, ordinary } = mend.found;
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
    `Without the change, that plan scores ${roughly(rivalUnchanged)}.${losesTo(rivalUnchanged, 1 / exploring.sides.length) ? "" : " It was found only while mending, so the dominance is less sure than it first looked."}`,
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
  const { levelMatch, builds, choices = [], plans, overview } = found;
  const useless = choices.filter(({ isUsed, isSure, change }) => !isUsed && isSure && change.value < 0);
  const unfinished = plans[0]!.score.unfinished;
  return [
    ...verdict(exploration, found),
    ...planFindings(exploration, found),
    ...(exploration.exploring.mends ? mendFindings(exploration, found) : []),
    ...(builds ? buildFindings(builds) : []),
    ...(useless.length > 0
      ? [
          `No strong plan makes any use of ${listed(
            useless.map(({ words, question }) =>
              ["yes", "no", "pass"].includes(words) ? `"${words}" (${question})` : `"${words}"`,
            ),
            "or",
            10,
          )}. Against this bot, the strongest does worse with ${useless.length === 1 ? "it" : useless.length === 2 ? "either" : "any of them"}.`,
        ]
      : []),
    ...(levelMatch ? [seatFinding(exploration, levelMatch)] : []),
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
