// All that a worker needs to try plans under one set of rules. It follows from the seed alone, so every worker has the same.
import type { CharacterData, Fields } from "@fight/runtime";
import type { StudyRules } from "../../study/plan.ts";
import { Chance } from "../chance.ts";
import { probeOf, withHouseRules } from "../plans/probe.ts";
import { type LineUp, Trials } from "../plans/trials.ts";
import { Builds } from "../builds/builds.ts";
import { type Survey, surveyOf } from "./survey.ts";

export interface Briefing {
  readonly rules: StudyRules;
  readonly lineUp: LineUp;
  readonly seed: string;
  readonly keepsSheets: boolean;
}

/** A change to the rules that is being tried. */
export interface Amendment {
  readonly settings?: Fields;
  readonly houseRules?: readonly string[];
}

/** A match in which plans answer this many times as often as usual is taken to have no end. */
const LONGEST = 100;

export class Workshop {
  readonly trials: Trials;
  readonly rules: StudyRules;
  readonly builds: Builds;
  readonly survey: Survey;

  constructor(
    readonly briefing: Briefing,
    houseRules: readonly string[] = [],
    /** Under house rules, the workshop without them. */
    plain?: Workshop,
  ) {
    const { rules, lineUp, seed } = briefing;
    this.rules = houseRules.length > 0 ? withHouseRules(rules, houseRules) : rules;
    this.trials = new Trials(
      probeOf(this.rules, lineUp.sides.flatMap(({ fighters }) => fighters).length),
      lineUp,
      seed,
    );
    // A changed number leaves the questions as they were, so they are not surveyed again.
    this.builds = plain?.builds ?? this.newBuilds();
    this.survey = plain?.survey ?? this.newSurvey();
    this.trials.mostDecisions = Math.max(1_000, LONGEST * this.survey.decisions);
  }

  fightersOf(side: number): CharacterData[] {
    const { setup, sides } = this.briefing.lineUp;
    return sides[side]!.fighters.map((name) => setup.characters.find((each) => each.name === name)!);
  }

  private newBuilds(): Builds {
    const { lineUp, seed, keepsSheets } = this.briefing;
    const { game } = this.trials.probe;
    return new Builds(game, lineUp.setup, this.fightersOf(0)[0]!, new Chance(seed, "builds"), !keepsSheets);
  }

  private newSurvey(): Survey {
    const { trials, builds } = this;
    const chance = new Chance(this.briefing.seed, "survey");
    const sheetsFor = (): (Fields[] | undefined)[] =>
      trials.lineUp.sides.map(({ fighters }) =>
        builds.source === "own" || chance.often(0.3)
          ? undefined
          : fighters.map(() => chance.oneOf(builds.sheets)!),
      );
    return surveyOf(trials, chance, sheetsFor);
  }
}
