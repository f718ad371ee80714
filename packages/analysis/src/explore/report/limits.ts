import { percent } from "@fight/documents";
import { listed, spaced, withCommas } from "@fight/lang";
import type { Exploration } from "../explore.ts";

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
    'Each figure comes from matches that the search never saw. "Give or take" and ± say how far luck could have moved it: 19 times in 20, the true figure is within that margin. A score is a share of wins, with each draw shared among the sides.',
    "This game is too large to solve, so these are the best plans found, and not the best that there are. Finding no counter, or no use for a choice, proves little. More effort, or another seed, may find one.",
    "A plan sees how the match stands, as its player would, and what it is told in private. It does not remember earlier moves, bluff on a habit, or adapt to its opponent as a person would.",
    ...(sides.length > 2
      ? [
          "With more than two sides, a plan is tried alone against the rest. Alliances, and ganging up on a leader, are not searched.",
        ]
      : []),
    ...(sides.some(({ fighters }) => fighters.length > 1)
      ? [
          "A team plays one plan, and its members share nothing that the rules keep secret. Builds are ranked for its first fighter, beside the others of the strongest plan.",
        ]
      : []),
    ...(source === "create"
      ? [
          "The rules put few limits on a finished sheet, so the builds are some that bots made by the game's own steps for a new character. Where those roll dice, a good build is partly luck.",
        ]
      : []),
    ...(unlimited.length > 0
      ? [`Nothing limits ${listed(unlimited.map(spaced))} on a sheet, so the search left that as it was.`]
      : []),
  ];
}
