// Figures, sheets and plans, as the report's sentences name them.
import { percent, rounded } from "@fight/documents";
import { capitalised, listed, spaced } from "@fight/lang";
import { type Data, type Fields, isFields } from "@fight/runtime";
import type { Estimate } from "../../statistics/intervals.ts";
import type { Exploration } from "../explore.ts";
import type { MeasuredPlan } from "../stages/measure.ts";
import { type Score, winsOf } from "../search/score.ts";
import type { Gap } from "../stages/worth.ts";

export const points = (share: number, decimals = 1): string => rounded(100 * Math.abs(share), decimals);

/** Such as "71% (give or take 1)". */
export function roughly({ value, low, high }: Estimate): string {
  return `${percent(value, 0)} (give or take ${Math.max(1, Math.round(50 * (high - low)))})`;
}

export function gapWords({ change, isSure }: Gap): string {
  return `${change.value < 0 ? "-" : "+"}${(100 * Math.abs(change.value)).toFixed(1)} ± ${(100 * (change.high - change.value)).toFixed(1)}${isSure ? "" : ", may be luck"}`;
}

export function sheetWords(sheet: Fields): string {
  const words = (data: Data): string => {
    if (Array.isArray(data)) return listed(data.map(words)) || "none";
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

/** A team's builds each have their fighter's name. */
export function buildWords(
  { exploring }: Exploration,
  { plan: { sheets = [] }, side }: MeasuredPlan,
): string[] {
  return sheets.map(
    (sheet, place) =>
      (sheets.length > 1 ? `${exploring.sides[side]!.fighters[place]!}: ` : "") + sheetWords(sheet),
  );
}
