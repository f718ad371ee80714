// The figures in plain sentences. A difference is claimed only when it is beyond chance.
import { counted, listed, spaced, withCommas } from "@fight/lang";
import { byField, type Summary } from "../statistics/summary.ts";
import { differenceOf, type Estimate, isBeyondChance, leadOf } from "../statistics/intervals.ts";
import { percent, rounded } from "@fight/documents";
import { RANDOM } from "@fight/runtime";
import { caseTitle } from "../study/cases.ts";
import { type Shift, shiftsOf } from "../study/comparison.ts";
import { type RoundRobin, standingsOf } from "../study/round-robin.ts";
import type { Study } from "../study/study.ts";
import type { ValueSweep } from "../study/sweep.ts";

/** A difference in shares that is smaller than this gets no sentence, even if it is real. */
const WORTH_SAYING = 0.01;
/** It closes the findings whenever one of them says that someone is weak. */
const ONLY_BOTS =
  "Whoever looks weak here may only be played badly by the bot. Before you change the rules, `fight explore` shows how each does with strong play.";
const MOST_ANSWER_FINDINGS = 4;

export const matchCount = (count: number): string =>
  `${withCommas(count)} ${count === 1 ? "match" : "matches"}`;
const points = (share: number): string => `${(Math.abs(share) * 100).toFixed(1)} points`;
const shown = ({ value }: Estimate): string => percent(value);

/** The highest and the lowest, and whether the gap between them is beyond chance, given all the pairs there are. */
function extremes<Item extends { share: Estimate }>(
  items: readonly Item[],
  gapOf: typeof leadOf,
): { best: Item; worst: Item; gap: Estimate; isReal: boolean } {
  // Ranking by the ends of the intervals keeps a fluke among a handful of matches from hiding a real gap.
  const best = items.reduce((a, b) => (b.share.low > a.share.low ? b : a));
  const worst = items.filter((item) => item !== best).reduce((a, b) => (b.share.high < a.share.high ? b : a));
  const gap = gapOf(best.share, worst.share);
  return {
    best,
    worst,
    gap,
    isReal: gap.value > 0 && isBeyondChance(gap, (items.length * (items.length - 1)) / 2),
  };
}

function sideFindings({ sides, draws, unfinished, matches }: Summary): string[] {
  if (unfinished.count === matches) return [];
  if (draws.count + unfinished.count === matches) return ["Nobody won any match."];
  if (sides.length < 2) return [`${sides[0]!.name} wins ${shown(sides[0]!.share)} of matches.`];
  const { best, worst, gap, isReal } = extremes(sides, leadOf);
  const others = sides.filter((side) => side !== best).sort((a, b) => b.count - a.count);
  const shares = listed([
    `${best.name} wins ${shown(best.share)} of matches`,
    ...others.map(({ name, share }) => `${name} ${shown(share)}`),
  ]);
  return [
    isReal
      ? `${shares}. The lead of ${points(gap.value)} over ${worst.name} is beyond chance.`
      : `No side has a clear edge: ${shares}, a gap that chance could explain.`,
    ...(isReal ? [ONLY_BOTS] : []),
  ];
}

function placeFindings({ sides }: Summary): string[] {
  const means = sides.flatMap(({ name, places }) => (places ? { name, share: places.mean } : []));
  if (means.length < 2) return [];
  // The highest number is the worst place.
  const { best: last, worst: first, isReal } = extremes(means, leadOf);
  const mean = ({ share }: typeof first): string => share.value.toFixed(2);
  return isReal
    ? [
        `${first.name} finishes highest, with a mean place of ${mean(first)}, and ${last.name} lowest, with ${mean(last)}.`,
      ]
    : [];
}

function sweepFindings({ columns }: ValueSweep, summaries: readonly Summary[]): string[] {
  if (summaries.length < 2) return sideFindings(summaries[0]!);
  const at = (position: number): string =>
    listed(
      columns.map(
        ({ label, values }, index) =>
          `${index === 0 ? label : label.replace(/^.*'s /, "")} at ${values[position]}`,
      ),
    );
  const across = (
    share: (summary: Summary) => Estimate,
  ): ReturnType<typeof extremes<{ share: Estimate; label: string }>> =>
    extremes(
      summaries.map((summary, position) => ({ share: share(summary), label: at(position) })),
      differenceOf,
    );
  const [wins, draws] = [across(({ sides }) => sides[0]!.share), across((summary) => summary.draws.share)];
  const { name } = summaries[0]!.sides[0]!;
  const findings = [
    wins.isReal
      ? `${name} does best with ${wins.best.label}, winning ${shown(wins.best.share)}, and worst with ${wins.worst.label}, winning ${shown(wins.worst.share)}. That gap is beyond chance.`
      : `Changing ${columns[0]!.label} makes no clear difference to how often ${name} wins: the shares run from ${shown(wins.worst.share)} to ${shown(wins.best.share)}, which chance could explain. More matches might show a small one.`,
    ...(wins.isReal ? [ONLY_BOTS] : []),
  ];
  if (draws.isReal && draws.gap.value >= WORTH_SAYING)
    findings.push(
      `Draws go from ${shown(draws.worst.share)} with ${draws.worst.label} to ${shown(draws.best.share)} with ${draws.best.label}.`,
    );
  if (summaries.every(({ rounds }) => rounds)) {
    const { best, worst, isReal } = across(({ rounds }) => rounds!.mean);
    if (isReal)
      findings.push(
        `The mean length goes from ${rounded(worst.share.value, 1)} rounds with ${worst.label} to ${rounded(best.share.value, 1)} with ${best.label}.`,
      );
  }
  return findings;
}

function characterFindings(design: RoundRobin, { summaries, overall }: Study): string[] {
  const { best, worst, isReal } = extremes(standingsOf(design, summaries), leadOf);
  const seats = extremes(overall.sides.slice(0, 2), leadOf);
  return [
    isReal
      ? `${best.name} is the strongest, winning ${shown(best.share)} of their matches, and ${worst.name} the weakest with ${shown(worst.share)}. That gap is beyond chance.`
      : "No character is clearly stronger than another: their win shares differ no more than chance could explain.",
    ...(isReal ? [ONLY_BOTS] : []),
    seats.isReal
      ? `The side matters: whoever takes ${seats.best.name.toLowerCase()} wins ${shown(seats.best.share)}, and the other ${shown(seats.worst.share)}.`
      : "Taking the first or the second side makes no clear difference.",
  ];
}

export const figureText = ({ isShare }: Shift, { value }: Estimate): string =>
  isShare ? percent(value) : value.toFixed(2);

function comparisonFindings(study: Study): string[] {
  const [changed, original] = study.design.cases.map(caseTitle);
  const changes = shiftsOf(study);
  const real = changes.filter(({ isReal }) => isReal);
  if (real.length === 0)
    return [
      `No difference between ${changed} and ${original} is beyond chance. More matches might show a small one.`,
    ];
  const isAboutWinning = ({ measure }: Shift): boolean => / wins$|^Wins /.test(measure);
  return [
    `The difference between ${changed} and ${original} is beyond chance.`,
    ...(real.some(isAboutWinning) ? [] : ["It makes no clear difference to who wins."]),
    ...real.map(
      (change) =>
        `${change.measure}: ${change.difference.value > 0 ? "up" : "down"} from ${figureText(change, change.before)} to ${figureText(change, change.after)}.`,
    ),
  ];
}

function splitFindings({ groups }: Summary, field: string, isList: boolean): string[] {
  const is = isList ? "includes" : "is";
  if (groups.length < 2)
    return groups.map(({ value }) => `${field} is always ${value} when a match ends, so it splits nothing.`);
  const { best, worst, isReal } = extremes(groups, leadOf);
  return [
    isReal
      ? `A side wins ${shown(best.share)} of its matches when ${field} ${is} ${best.value}, and ${shown(worst.share)} when it ${is} ${worst.value}. That gap is beyond chance.`
      : `${field} makes no clear difference to who wins.`,
    ...(isReal ? [ONLY_BOTS] : []),
  ];
}

function shapeFindings({ endings, rounds, matches, unfinished }: Summary): string[] {
  if (unfinished.count === matches) return [];
  const [commonest] = endings.toSorted((a, b) => b.count - a.count);
  const absent = endings.filter(({ count }) => count === 0).map(({ label }) => label);
  const length = (count: number): string => `${withCommas(count)} ${count === 1 ? "round" : "rounds"}`;
  return [
    ...(commonest && endings.length > 1
      ? [
          `The commonest ending is ${commonest.label}, in ${shown(commonest.share)} of matches.${absent.length > 0 ? ` None ended by ${listed(absent, "or")}.` : ""}`,
        ]
      : []),
    ...(rounds
      ? [
          `A typical match lasts ${length(rounds.median)}${rounds.short < rounds.long ? `, and at least four in five last from ${withCommas(rounds.short)} to ${withCommas(rounds.long)}` : ""}.`,
        ]
      : []),
  ];
}

export const questionName = ({ question, field }: Summary["answers"][number]): string =>
  spaced(question) + (field && `: ${spaced(field)}`);

function answerFindings({ answers }: Summary): string[] {
  // A strategy chooses by how the match stands, so its answers go with winning whether or not they help.
  const fields = byField(answers.filter(({ strategy }) => strategy === RANDOM))
    .map((all) => all.flatMap((answer) => (answer.winShare ? [{ answer, share: answer.winShare }] : [])))
    .filter((all) => all.length > 1);
  return fields
    .map((all) => ({ ...extremes(all, leadOf), pairs: (all.length * (all.length - 1)) / 2 }))
    .filter(({ gap, pairs }) => gap.value >= WORTH_SAYING && isBeyondChance(gap, pairs * fields.length))
    .sort((a, b) => b.gap.low - a.gap.low)
    .slice(0, MOST_ANSWER_FINDINGS)
    .map(
      ({ best, worst }) =>
        `Chosen at random for ${questionName(best.answer)}, "${best.answer.answer}" went on to win ${shown(best.share)} of the time, and "${worst.answer.answer}" ${shown(worst.share)}.`,
    );
}

function troubleFindings({ problems, unreached }: Study): string[] {
  const total = (isLimit: boolean): number =>
    problems.reduce((sum, each) => sum + (each.isLimit === isLimit ? each.count : 0), 0);
  const missed = (what: string, one: string): string[] => {
    const count = unreached.filter((each) => each.what === what).length;
    return count === 0 ? [] : [counted(count, one)];
  };
  return [
    ...(total(false) > 0
      ? [`${matchCount(total(false))} stopped at an error in the rules, which a real match could meet too.`]
      : []),
    ...(total(true) > 0 ? [`${matchCount(total(true))} passed a limit and never finished.`] : []),
    ...(unreached.length > 0
      ? [`${listed([...missed("rule", "rule"), ...missed("row", "table row")])} never came up.`]
      : []),
  ];
}

export function findingsOf(study: Study): string[] {
  const { design, summaries, overall } = study;
  if (summaries.some(({ matches }) => matches === 0))
    return ["The run was stopped too soon to show anything."];
  const findings = [
    ...(design.kind === "single" ? [...sideFindings(overall), ...placeFindings(overall)] : []),
    ...(design.kind === "values" ? sweepFindings(design, summaries) : []),
    ...(design.kind === "characters" ? characterFindings(design, study) : []),
    ...(design.kind === "comparison" ? comparisonFindings(study) : []),
    ...(design.by === undefined ? [] : splitFindings(overall, design.by, design.splitsList)),
    ...(design.kind === "single" ? [...shapeFindings(overall), ...answerFindings(overall)] : []),
    ...(design.kind === "values" && design.leftOut.length > 0
      ? [
          `${counted(design.leftOut.length, "case was", "cases were")} skipped, because the rules refuse the sheet.`,
        ]
      : []),
    ...troubleFindings(study),
  ];
  return [
    ...findings.filter((each) => each !== ONLY_BOTS),
    ...(findings.includes(ONLY_BOTS) ? [ONLY_BOTS] : []),
  ];
}
