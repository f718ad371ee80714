// Characters that bots make with the game's own `create`.
import {
  type CharacterData,
  type Game,
  Match,
  RANDOM,
  REFEREE,
  RuleFault,
  type Setup,
  SetupError,
  usualStrategy,
} from "@fight/runtime";
import type { Chance } from "../chance.ts";

const CREATIONS = 150;
const MOST_INPUTS = 2_000;

/** Gives nothing if the creation fails. */
function created(game: Game, setup: Setup, name: string, chance: Chance): CharacterData | undefined {
  try {
    const { match } = Match.start(game, setup, { kind: "create", as: name });
    for (let inputs = 0; match.waiting; inputs++) {
      const { kind } = match.waiting;
      const input =
        kind === "dice"
          ? match.roll(chance)
          : kind === "pause"
            ? { type: "continue" as const }
            : match.botInput(chance);
      if (inputs > MOST_INPUTS || !input || !("events" in match.apply(input))) return undefined;
    }
    return match.lasting().characters[0];
  } catch (error) {
    if (error instanceof RuleFault || error instanceof SetupError) return undefined;
    throw error;
  }
}

/** The game's own bot makes half of them, and `random` the rest. */
export function createdCharacters(
  game: Game,
  { settings, today }: Setup,
  name: string,
  chance: Chance,
): CharacterData[] {
  return Array.from({ length: CREATIONS }, (_, number) => {
    const strategy = number % 2 === 0 ? usualStrategy(game) : RANDOM;
    const bots = { [name]: strategy, [REFEREE]: strategy };
    return created(game, { settings, today, characters: [{ name, fields: {} }], bots }, name, chance) ?? [];
  }).flat();
}
