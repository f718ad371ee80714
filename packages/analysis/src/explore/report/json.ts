// A search's figures for other programs. docs/balance.md lists the keys.
import { membersOf } from "@fight/runtime";
import type { Estimate } from "../../statistics/intervals.ts";
import type { Exploration, Learned, Solved } from "../explore.ts";
import type { MeasuredPlan } from "../stages/measure.ts";
import { pointsOf, winsOf } from "../search/score.ts";
import type { Gap } from "../stages/worth.ts";
import { exploreFindings } from "./findings.ts";
import { caveats } from "./limits.ts";
import { planName } from "./words.ts";

const interval = ({ low, high }: Estimate): [number, number] => [low, high];
const gapData = ({ change, isSure }: Gap): object => ({
  change: change.value,
  interval: interval(change),
  beyondChance: isSure,
});

function endingsData({ program }: Exploration, wins: readonly number[]): Record<string, number> {
  return Object.fromEntries(
    membersOf(program.endings).flatMap(({ name, index }) => (wins[index]! > 0 ? [[name, wins[index]!]] : [])),
  );
}

function sheetsOf(
  { exploring: { setup, sides } }: Exploration,
  side: number,
  own: MeasuredPlan["plan"]["sheets"],
): object[] {
  return sides[side]!.fighters.map((name, place) => ({
    ...setup.characters.find((each) => each.name === name)!.fields,
    ...own?.[place],
  }));
}

function planData(exploration: Exploration, measured: MeasuredPlan): object {
  const { score, side, plan, sentences, rules, sample } = measured;
  const [wins, sheets] = [winsOf(score, side), sheetsOf(exploration, side, plan.sheets)];
  return {
    name: planName(measured),
    share: wins.value,
    interval: interval(wins),
    score: pointsOf(score, side).value,
    matches: score.matches,
    endings: endingsData(exploration, score.wins[side]!),
    sheet: sheets[0],
    sheets,
    sentences,
    rules: rules.join("\n"),
    sampleSeed: sample ? `${exploration.exploring.seed}/${sample.number}` : null,
  };
}

function learnedData(
  exploration: Exploration,
  { plans, levelMatch, otherKind, isDominant, builds, choices, mend }: Learned,
): object {
  const score = levelMatch ?? plans[0]!.score;
  return {
    sides: exploration.exploring.sides.map(({ name }, side) => ({
      name,
      share: winsOf(score, side).value,
      interval: interval(winsOf(score, side)),
    })),
    plans: plans.map((plan) => ({
      ...planData(exploration, plan),
      counter: plan.counter ? planData(exploration, plan.counter) : null,
    })),
    dominant: isDominant,
    otherKind: otherKind ? planData(exploration, otherKind) : null,
    builds:
      builds?.ranking.map(({ sheet, points, matches }) => ({
        sheet,
        score: points.value,
        interval: interval(points),
        matches,
      })) ?? [],
    worth:
      builds?.traits.map((each) => ({
        name: each.label,
        score: each.best.points.value,
        sheet: each.best.sheet,
        ...gapData(each),
      })) ?? [],
    shifts:
      builds?.shifts.map((each) => ({
        what: each.words,
        points: each.points ?? null,
        ...gapData(each),
      })) ?? [],
    choices:
      choices?.map((each) => ({
        question: each.question,
        choice: each.words,
        used: each.isUsed,
        ...gapData(each),
      })) ?? [],
    mend: mend?.found
      ? {
          what: mend.found.turn.what,
          from: mend.found.turn.from,
          to: mend.found.turn.to,
          rules: mend.found.turn.lines.join("\n"),
          otherKind: {
            score: mend.found.rivalPoints.value,
            interval: interval(mend.found.rivalPoints),
            unchanged: mend.found.rivalUnchanged.value,
          },
        }
      : null,
  };
}

function solvedData(exploration: Exploration, found: Solved): object {
  const { value, exploitability, matches, wins, mixes, sentences, rules } = found;
  const { sides, against } = exploration.exploring;
  const shareOf = (side: number): number => (side === 0 ? value : 1 - value);
  return {
    sides: sides.map(({ name }, side) => ({ name, share: shareOf(side) })),
    exploitability,
    plans: sides.slice(0, against === undefined ? 2 : 1).map(({ name }, side) => ({
      name: `Best play for ${name}`,
      share: shareOf(side),
      interval: [
        Math.max(0, shareOf(side) - 2 * exploitability),
        Math.min(1, shareOf(side) + 2 * exploitability),
      ],
      matches,
      endings: endingsData(exploration, wins[side]!),
      sheet: sheetsOf(exploration, side, undefined)[0],
      counter: null,
      sentences,
      rules: rules.join("\n"),
    })),
    mixes: mixes.map(({ side, ...mix }) => ({ side: sides[side]!.name, ...mix })),
  };
}

export function exploreData(exploration: Exploration): object {
  const { exploring, program, seconds, isStopped, found } = exploration;
  return {
    game: program.title,
    seed: exploring.seed,
    effort: exploring.effort,
    seconds,
    stopped: isStopped,
    method: found?.method ?? "learned",
    ...(!found
      ? { sides: [], plans: [] }
      : found.method === "solved"
        ? solvedData(exploration, found)
        : learnedData(exploration, found)),
    findings: exploreFindings(exploration),
    limits: caveats(exploration),
  };
}
