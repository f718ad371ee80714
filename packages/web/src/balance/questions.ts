// What an admin can ask of a game's balance, and what comes back. All of it is plain data.
import type { Sweep } from "@fight/analysis";
import type { Effort, FromExplorer } from "@fight/analysis/explore";
import type { Block } from "@fight/documents";
import type * as charts from "@fight/documents/charts";
import type { LineUp, Place } from "../engine/line-up.ts";

export type Question =
  | { readonly kind: "fair"; readonly by?: string }
  /** Without `entrants`, the samples meet each other. */
  | { readonly kind: "strongest"; readonly entrants?: readonly Place[] }
  /** The values are as they were typed, such as "4..20". Without any, every possible one is tried. */
  | { readonly kind: "sweep"; readonly name: Sweep["name"]; readonly values: string }
  | { readonly kind: "house rules" | "variant" };

export interface StudyRequest {
  readonly question: Question;
  /** Without one, it is the game's usual line-up. */
  readonly lineUp?: LineUp;
  /** Those that go with the usual line-up. */
  readonly variants?: readonly string[];
  readonly matches: number;
  readonly seed: string;
}

/** What there is to ask about in one game. */
export interface Choices {
  /** Each has some values that are worth trying. */
  readonly numbers: readonly { name: string; label: string; isOnSheet: boolean; values: string }[];
  readonly fields: readonly { name: string; label: string }[];
  readonly strategies: readonly string[];
  readonly isHouseRules: boolean;
  readonly hasVariants: boolean;
}

export type ChartName = "barChart" | "changeChart" | "heatMap" | "histogram" | "lineChart";

/** A figure that is yet to be drawn, because only the page knows how wide it can be. */
export type ChartOrder = Block & {
  readonly kind: "figure";
  readonly chart: ChartName;
  readonly given: Parameters<(typeof charts)[ChartName]>;
};

export interface Shift {
  readonly measure: string;
  readonly before: string;
  readonly after: string;
  readonly isUp: boolean;
  /** It is more than chance could explain. */
  readonly isReal: boolean;
}

export interface Report {
  readonly blocks: readonly Block[];
  /** Only a comparison has these. */
  readonly shifts: readonly Shift[];
  readonly played: number;
  /** Who played, with a bot in every place. */
  readonly lineUp: LineUp;
  /** Why some matches did not finish, with the seed of the first of them. */
  readonly problems: readonly { readonly message: string; readonly seed: string }[];
}

/** "What is overpowered?" is answered by a search, which has options of its own. */
export interface SearchOptions {
  readonly effort: Effort;
  /** Looks only for the best reply to this strategy. */
  readonly against?: string;
  readonly keepsSheets?: boolean;
}

/** What the threads of a search answered, by the job. */
export type JobResults = ReadonlyMap<string, FromExplorer>;

export interface SearchRequest extends SearchOptions {
  readonly lineUp: LineUp;
  readonly seed: string;
  /** With the jobs of the same search done once already, it goes on to look for a mending change. */
  readonly mendsAfter?: JobResults;
}

export interface SearchReport {
  readonly blocks: readonly Block[];
  /** Absent if nothing was found. */
  readonly plan?: {
    /** Its strategy and its builds, as rules. */
    readonly lines: readonly string[];
    /** A whole file, as `fight explore --out` writes it. */
    readonly houseRules: string;
  };
  /** Present if a plan dominates, and no mending change has been looked for to the end. */
  readonly toMend?: JobResults;
  readonly mend?: {
    readonly what: string;
    readonly from: string;
    readonly to: string;
    readonly lines: readonly string[];
  };
}
