// What each build, each point and each choice is worth, when it is played as well as the search knows how.
import type { Fields } from "@fight/runtime";
import { differenceOf, type Estimate, isBeyondChance } from "../../statistics/intervals.ts";
import { Chance } from "../chance.ts";
import { type Contender, distinct, keyOf, type Plan } from "../plans/plan.ts";
import { hasTrait } from "../builds/sheets.ts";
import type { Shift } from "../builds/shifts.ts";
import { type Matchup, pointsOf, type Score } from "../search/score.ts";
import type { Search } from "./search.ts";

export interface RankedBuild {
  readonly sheet: Fields;
  readonly points: Estimate;
  readonly matches: number;
}

export interface Gap {
  /** In a share of matches, with a draw as half. */
  readonly change: Estimate;
  readonly isSure: boolean;
}

export interface BuildWorth {
  /** Best first. */
  readonly ranking: readonly RankedBuild[];
  /** The best build with each, against the best without. */
  readonly traits: readonly (Gap & {
    readonly label: string;
    readonly words: string;
    readonly isClass: boolean;
    readonly best: RankedBuild;
  })[];
  readonly shifts: readonly (Gap & Omit<Shift, "sheet">)[];
}

export interface ChoiceWorth extends Gap {
  readonly question: string;
  readonly words: string;
  /** For a choice that the best plan makes, the change when it stops. For any other, when it makes it whenever it can. */
  readonly isUsed: boolean;
}

const MOST_TRAITS_TUNED = 32;
const MOST_CHOICES = 60;

function gapOf(after: Estimate, before: Estimate, figures: number): Gap {
  const change = differenceOf(after, before);
  return { change, isSure: isBeyondChance(change, figures) };
}

const withSheet = <Player extends Contender>(player: Player, base: Plan, sheet: Fields): Player => ({
  ...player,
  sheets: base.sheets!.with(0, sheet),
});

class BuildRanker {
  constructor(
    private readonly search: Search,
    private readonly best: Plan,
    private plans: readonly Plan[],
  ) {}

  private measure(players: readonly Contender[], matches: number, purpose: string): Promise<Score[]> {
    return this.search.scores(
      players.map((player) => ({ contenders: this.search.bots.with(0, player) })),
      matches,
      purpose,
    );
  }

  /** For each sheet, whichever plays it best of the game's bot and the plans that were made for the sheets most like it. */
  async players(
    sheets: readonly Fields[],
    share: number,
    purpose: string,
  ): Promise<{ player: Contender; points: number }[]> {
    const { search, best, plans } = this;
    const likeness = (plan: Plan, sheet: Fields): number =>
      search.overview.traits.reduce(
        (total, trait) =>
          total + (hasTrait(sheet, trait) && hasTrait(plan.sheets![0]!, trait) ? (trait.isClass ? 3 : 1) : 0),
        0,
      );
    const trials = sheets.map((sheet) => {
      const nearest = plans.toSorted((a, b) => likeness(b, sheet) - likeness(a, sheet)).slice(0, 3);
      return distinct([...nearest, best, search.bots[0]!].map((player) => withSheet(player, best, sheet)));
    });
    const scores = await this.measure(trials.flat(), search.part(share / trials.flat().length, 20), purpose);
    return trials.map((players) => {
      const tried = players.map((player) => ({ player, points: pointsOf(scores.shift()!, 0).value }));
      return tried.sort((a, b) => b.points - a.points)[0]!;
    });
  }

  /** So that no class or item is called weak because nobody learned to play it, each gets a climb of its own. */
  async tune(sheets: readonly Fields[]): Promise<void> {
    const { search, best } = this;
    const traits = search.overview.traits.slice(
      0,
      search.overview.source === "require" ? MOST_TRAITS_TUNED : 0,
    );
    if (traits.length === 0) return;
    const tried = (await this.players(sheets, 0.02, "first ranking")).sort((a, b) => b.points - a.points);
    const climbs = traits.flatMap((withTrait, number) => {
      const player = tried.find((each) => hasTrait(each.player.sheets![0]!, withTrait))?.player;
      const start = player && ("lines" in player ? player : { ...best, sheets: player.sheets });
      const matches = search.part(0.2 / traits.length);
      return start
        ? search.climb(
            { contenders: search.bots, side: 0, start, matches, withTrait, sweeps: true },
            `trait ${number}`,
          )
        : [];
    });
    this.plans = distinct([...(await Promise.all(climbs)), ...this.plans]);
  }

  async ranking(
    sheets: readonly Fields[],
    share: number,
    purpose: string,
  ): Promise<(RankedBuild & { player: Contender })[]> {
    const players = (await this.players(sheets, share / 2, `${purpose} choice`)).map(({ player }) => player);
    return this.measured(players, share / 2, purpose);
  }

  async measured(
    players: readonly Contender[],
    share: number,
    purpose: string,
  ): Promise<(RankedBuild & { player: Contender })[]> {
    const matches = Math.min(20_000, this.search.part(share / players.length, 100));
    const scores = await this.measure(players, matches, purpose);
    return players.flatMap((player, position) =>
      scores[position]!.matches > 0
        ? { player, sheet: player.sheets![0]!, points: pointsOf(scores[position]!, 0), matches }
        : [],
    );
  }

  get tunedSheets(): Fields[] {
    return this.plans.map(({ sheets }) => sheets![0]!);
  }
}

export async function buildWorth(search: Search, plans: readonly Plan[]): Promise<BuildWorth> {
  const [best] = plans as [Plan];
  const ranker = new BuildRanker(search, best, plans);
  const { sheets: all, source } = search.overview;
  // Sheets that `create` made differ in everything, so the best one with a trait says little about that trait.
  const allTraits = source === "require" ? search.overview.traits : [];
  const some = new Chance(search.seed, "builds ranked")
    .shuffled(all)
    .slice(0, Math.max(30, search.part(0.04) / 250));
  await ranker.tune(some);
  const byPoints = (a: RankedBuild, b: RankedBuild): number => b.points.value - a.points.value;
  const rough = (await ranker.ranking(distinct([...ranker.tunedSheets, ...some]), 0.07, "ranking")).sort(
    byPoints,
  );

  // The best of many rough figures is likely to have been lucky, so those that a claim rests on are measured again.
  const bestOf = (trait: (typeof allTraits)[number], isHeld: boolean): (typeof rough)[number] | undefined =>
    rough.find(({ sheet }) => hasTrait(sheet, trait) === isHeld);
  const named = allTraits.filter((trait) => bestOf(trait, true) && bestOf(trait, false));
  const leaders = [
    ...new Set([
      ...rough.slice(0, 10),
      ...named.flatMap((trait) => [bestOf(trait, true)!, bestOf(trait, false)!]),
    ]),
  ];
  const again = await ranker.measured(
    leaders.map(({ player }) => player),
    0.03,
    "leaders",
  );
  const fresh = (build: RankedBuild): RankedBuild =>
    again[leaders.indexOf(build as (typeof leaders)[number])] ?? build;
  const bare = ({ sheet, points, matches }: RankedBuild): RankedBuild => ({ sheet, points, matches });
  const traits = named.map((trait) => {
    const [held, lacking] = [fresh(bestOf(trait, true)!), fresh(bestOf(trait, false)!)];
    return {
      label: trait.label,
      words: trait.words,
      isClass: trait.isClass,
      best: bare(held),
      ...gapOf(held.points, lacking.points, named.length),
    };
  });

  const shifts = await search.crew.run("shifts", best.sheets![0]!);
  const shifted =
    shifts.length > 0
      ? await ranker.ranking(
          [best.sheets![0]!, ...shifts.map(({ sheet }) => sheet)],
          Math.min(0.1, 0.02 + shifts.length / 500),
          "shifts",
        )
      : [];
  return {
    ranking: rough.map(fresh).map(bare).sort(byPoints),
    traits: traits.sort((a, b) => b.change.value - a.change.value),
    shifts: shifts.flatMap(({ sheet, ...shift }) => {
      const found = shifted.find((each) => keyOf(each.sheet) === keyOf(sheet));
      return found ? { ...shift, ...gapOf(found.points, shifted[0]!.points, shifts.length) } : [];
    }),
  };
}

/** `others` are the other strong plans. A choice that one of them makes has a use, whatever it does to the best plan. */
export async function choiceWorth(
  search: Search,
  best: Plan,
  others: readonly Plan[],
): Promise<ChoiceWorth[]> {
  const matchup = (plan: Plan): Matchup => ({ contenders: search.bots.with(0, plan) });
  const [trials, heard] = await Promise.all([
    search.crew.run("choices", matchup(best), "choices"),
    search.scores((search.isSymmetric ? others : []).map(matchup), 800, "choices made"),
  ]);
  const made = new Set(
    heard.flatMap(({ choices }) => choices[0]!.map(({ question, words }) => keyOf([question, words]))),
  );
  const all = trials
    .filter(({ question, words, isUsed }) => isUsed || !made.has(keyOf([question, words])))
    .slice(0, MOST_CHOICES);
  const matchups = [best, ...all.flatMap(({ plans }) => plans)].map(matchup);
  const [before, ...scores] = await search.scores(
    matchups,
    Math.min(20_000, search.part(0.04 / matchups.length, 200)),
    "choices",
  );
  return all.map(({ question, words, isUsed, plans }) => {
    const [after] = scores
      .splice(0, plans.length)
      .map((score) => pointsOf(score, 0))
      .sort((a, b) => b.value - a.value);
    return {
      question: search.overview.questionWords[question]!,
      words,
      isUsed,
      ...gapOf(after!, pointsOf(before!, 0), all.length),
    };
  });
}
