// What runs on each worker of a search. A job's result follows from the job and the briefing alone.
import { Complaint, placeOf } from "@fight/lang";
import { type Fields, RuleFault, Simulator } from "@fight/runtime";
import { gameFor } from "../study/cases.ts";
import { Chance } from "./chance.ts";
import { type Contender, keyOf, type Plan } from "./plans/plan.ts";
import { withHouseRules } from "./plans/probe.ts";
import { setupFor } from "./plans/trials.ts";
import { planSentences, questionWords } from "./plans/sentences.ts";
import { sampleLines, strategyLines } from "./plans/writing.ts";
import type { NamedTrait } from "./builds/sheets.ts";
import { type Shift, shiftsOf } from "./builds/shifts.ts";
import { type Climb, climbed } from "./search/climb.ts";
import { type Trial, trialsOfChoices } from "./search/choices.ts";
import { type Knob, knobsOf } from "./search/knobs.ts";
import { type Openings, openingsOf } from "./search/openings.ts";
import { type Matchup, type Score, scoreOf } from "./search/score.ts";
import { retimed, type Timing } from "./search/timing.ts";
import { type Briefing, Workshop } from "./search/workshop.ts";
import { playWritten, type Written } from "./search/written.ts";
import { type Solution, solutionOf } from "./solve/solution.ts";

export interface Overview {
  /** What a match costs, in the interpreter's steps. */
  readonly steps: number;
  /** For each side, the questions that it is asked, and its fighters' own sheets. */
  readonly askedOf: readonly (readonly string[])[];
  readonly ownSheets: readonly (readonly Fields[])[];
  readonly questionWords: Readonly<Record<string, string>>;
  readonly sheets: readonly Fields[];
  readonly source: "require" | "create" | "own";
  readonly unlimited: readonly string[];
  readonly traits: readonly NamedTrait[];
  /** A fault in the rules that stopped some match. */
  readonly fault?: string;
}

export interface Description {
  readonly sentences: ReturnType<typeof planSentences>;
  /** The plan as `strategy found`, and its builds as `sample Found` and so on. */
  readonly rules: readonly string[];
}

const COSTED_MATCHES = 20;
/** About what a plan spends on one answer. */
const STEPS_OF_DECISION = 60;

function overview(workshop: Workshop): Overview {
  const { trials, survey, builds } = workshop;
  const { setup, sides } = trials.lineUp;
  const { spent } = trials.machine;
  trials.seat(sides.map(({ fighters }) => ({ strategy: setup.bots![fighters[0]!]! })));
  for (let number = 1; number <= COSTED_MATCHES; number++) trials.play(2 ** 31 + number, []);
  return {
    steps: (trials.machine.spent - spent) / COSTED_MATCHES + STEPS_OF_DECISION * survey.decisions,
    askedOf: survey.askedOf,
    ownSheets: sides.map((_, side) => workshop.fightersOf(side).map((each) => builds.sheetOf(each))),
    questionWords: Object.fromEntries(
      Array.from(trials.probe.questions, ([name, probed]) => [name, questionWords(probed)]),
    ),
    sheets: builds.sheets,
    source: builds.source,
    unlimited: builds.source === "require" ? builds.unlimited : [],
    traits: builds.traits(),
    fault: trials.fault && `${placeOf(trials.fault.span)}: ${trials.fault.message}`,
  };
}

export const sampleName = (place: number): string => (place === 0 ? "Found" : `Found_${place + 1}`);

function describe(
  workshop: Workshop,
  { plan, side, leftToChance }: { plan: Plan; side: number; leftToChance: readonly string[] },
): Description {
  const { probe } = workshop.trials;
  const samples = workshop
    .fightersOf(side)
    .flatMap(({ fields }, place) => [
      ...sampleLines(probe.game.program, sampleName(place), { ...fields, ...plan.sheets?.[place] }),
      "",
    ]);
  return {
    sentences: planSentences(probe, plan.lines, leftToChance),
    rules: [...samples, ...strategyLines(probe, "found", plan.lines)],
  };
}

function knobs(workshop: Workshop, { contenders }: Matchup): Knob[] {
  const { probe, lineUp } = workshop.trials;
  const nameOf = (side: number): string => `${probe.strategy}_${side}`;
  const text = contenders.flatMap((each, side) =>
    "lines" in each ? strategyLines(probe, nameOf(side), each.lines) : [],
  );
  const game = gameFor(withHouseRules(workshop.rules, text));
  const { reached } = new Simulator(game, setupFor(lineUp, contenders, nameOf), workshop.briefing.seed).run(
    2 ** 31,
    300,
  );
  const rows = game.program.marks.filter(({ what, index }) => what === "row" && reached.has(index));
  return knobsOf(workshop, (path, start) =>
    rows.some(({ span }) => span.file.path === path && Math.abs(span.start - start) <= 2),
  );
}

const jobs = {
  overview,
  describe,
  knobs,
  choices: (workshop: Workshop, matchup: Matchup, chance: Chance): Trial[] =>
    trialsOfChoices(workshop, matchup, chance),
  solve: (workshop: Workshop, contenders: readonly Contender[], chance: Chance): Solution | undefined =>
    solutionOf(workshop, contenders, chance),
  openings: (workshop: Workshop, openings: Openings, chance: Chance): Plan[] =>
    openingsOf(workshop, openings, chance),
  climb: (workshop: Workshop, climb: Climb, chance: Chance): Plan => climbed(workshop, climb, chance),
  retime: (workshop: Workshop, timing: Timing, chance: Chance): Plan[] => retimed(workshop, timing, chance),
  shifts: (workshop: Workshop, sheet: Fields): Shift[] => shiftsOf(workshop.builds, sheet),
  /** All play the same seeds, which begin at `first`. */
  score: (
    workshop: Workshop,
    { matchups, first, matches }: { matchups: readonly Matchup[]; first: number; matches: number },
  ): Score[] => matchups.map((matchup) => scoreOf(workshop, matchup, first, matches)),
  written: (
    workshop: Workshop,
    { side, matches, ...matchup }: Matchup & { side: number; matches: number },
  ): Written => playWritten(workshop, matchup, side, matches),
};

export type JobName = keyof typeof jobs;
export type InputOf<Name extends JobName> = Parameters<(typeof jobs)[Name]>[1];
export type ResultOf<Name extends JobName> = ReturnType<(typeof jobs)[Name]>;

export interface Job {
  readonly name: JobName;
  readonly input: unknown;
  /** Names the job's luck. */
  readonly purpose: string;
  readonly houseRules?: readonly string[];
}

export type ToExplorer = { readonly explore: Briefing } | { readonly job: Job };
/** `refusal` says why the rules, as a job changed them, cannot be used. */
export type FromExplorer = { readonly result?: unknown; readonly refusal?: string };

/** Gives the function that answers each message to one worker. */
export function exploreWorker(): (message: ToExplorer) => FromExplorer {
  let briefing: Briefing;
  let plain: Workshop | undefined;
  let amended: { key: string; workshop: Workshop } | undefined;
  const workshopFor = (houseRules: readonly string[] | undefined): Workshop => {
    if (!houseRules) return (plain ??= new Workshop(briefing));
    if (amended?.key !== keyOf(houseRules))
      amended = {
        key: keyOf(houseRules),
        workshop: new Workshop(briefing, houseRules, workshopFor(undefined)),
      };
    return amended.workshop;
  };
  return (message) => {
    try {
      if ("explore" in message) {
        briefing = message.explore;
        workshopFor(undefined);
        return {};
      }
      const { name, input, purpose, houseRules } = message.job;
      const job = jobs[name] as (workshop: Workshop, input: unknown, chance: Chance) => unknown;
      return { result: job(workshopFor(houseRules), input, new Chance(briefing.seed, purpose)) };
    } catch (error) {
      if (error instanceof RuleFault) return { refusal: `${placeOf(error.span)}: ${error.message}` };
      if (error instanceof Complaint) return { refusal: error.message };
      throw error;
    }
  };
}
