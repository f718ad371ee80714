// Runs a search in this process, with workers that take turns.
import { designExploration, type ExplorePlan, exploreWorker, runExploration } from "@fight/analysis/explore";
import { loadRules } from "@fight/lang";
import { sampleSetup } from "@fight/runtime";
import { bundledRules } from "../support/games.ts";
import { lineUp } from "../support/self-play.ts";

export function poolOf(size = 1, more = {}) {
  const start = (onMessage, onError) => {
    const answer = exploreWorker();
    let isOver = false;
    const hear = (message) => {
      try {
        if (!isOver) onMessage(structuredClone(answer(structuredClone(message))));
      } catch (error) {
        onError(error);
      }
    };
    return { postMessage: (message) => setImmediate(hear, message), terminate: () => (isOver = true) };
  };
  return { size, start, clock: globalThis, ...more };
}

/** `rules` is a bundled game's name, or the text of a game. `who` is a line-up such as "Ada + Bo, Cy + Di". */
export async function explored(rules: string, options: Partial<ExplorePlan> = {}, pool = poolOf()) {
  const { bundle } = rules.includes("\n")
    ? loadRules({ path: "game.fight", text: rules }, () => ({ problem: "" }))
    : bundledRules(rules);
  const plan = {
    rules: { name: "game", bundle, variants: [] },
    who: [],
    seed: "1",
    effort: "quick",
    ...options,
  };
  const readLineUp = (game, [who]) => (who ? lineUp(game, who) : sampleSetup(game));
  return runExploration(await designExploration(plan, readLineUp), pool);
}
