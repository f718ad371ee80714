// "What is overpowered?" on the thread that plans the search and reports on it.
import {
  designExploration,
  type Exploration,
  exploreBlocks,
  type ExplorePool,
  type ExploreProgress,
  foundRules,
  type FromExplorer,
  runExploration,
} from "@fight/analysis/explore";
import type { Block } from "@fight/documents";
import { BUNDLED } from "@fight/lang";
import { openGame } from "../engine/games.ts";
import type { GameFiles } from "../page/assemble.ts";
import { glanceBlocks } from "./glance.ts";
import { chartOrders, poolOn } from "./pool.ts";
import type { SearchReport, SearchRequest } from "./questions.ts";
import { named, readerFor } from "./studies.ts";
import { forStudio } from "./wording.ts";

/**
 * Notes each job's result, and answers from `results` where it can. The same seed gives the same jobs, so a search that is run
 * again to mend what it found takes no time to get back to where it was.
 */
function remembering(pool: ExplorePool, results: Map<string, FromExplorer>): ExplorePool {
  return {
    ...pool,
    start(onMessage, onError) {
      // A thread has one job at a time.
      let job: string | undefined;
      const worker = pool.start((result) => {
        if (job) results.set(job, structuredClone(result));
        onMessage(result);
      }, onError);
      return {
        ...worker,
        postMessage(message) {
          job = "job" in message ? JSON.stringify(message.job) : undefined;
          const known = job && results.get(job);
          if (known) queueMicrotask(() => onMessage(structuredClone(known)));
          else worker.postMessage(message);
        },
      };
    },
  };
}

function blocksOf(exploration: Exploration): Block[] {
  const blocks = forStudio(exploreBlocks(exploration, { charts: chartOrders }));
  const [, afterFindings = blocks.length] = blocks.flatMap((block, place) =>
    block.kind === "heading" && block.level === 2 ? place : [],
  );
  return blocks.toSpliced(afterFindings, 0, ...glanceBlocks(exploration, chartOrders));
}

/** How a file in the same folder names the game. */
const referenceTo = ({ entry }: GameFiles): string =>
  entry.startsWith(BUNDLED) ? entry.slice(BUNDLED.length, -".fight".length) : entry.replace(/^.*\//, "");

/** At the other end of each port, a thread is in `answerOn`. Throws a `Complaint` if the search cannot be made. */
export async function search(
  files: GameFiles,
  { lineUp, mendsAfter, ...options }: SearchRequest,
  ports: MessagePort[],
  tell: (progress: ExploreProgress) => void,
): Promise<SearchReport> {
  const { rules, game } = openGame(files, lineUp.variants);
  const exploring = await designExploration(
    {
      ...options,
      rules: { ...named(rules), variants: game.program.chosenVariants },
      who: [],
      mends: !!mendsAfter,
    },
    readerFor(lineUp),
  );
  const results = new Map(mendsAfter);
  const exploration = await runExploration(exploring, remembering(poolOn(ports, tell), results));
  const { found, isStopped } = exploration;
  const blocks = blocksOf(exploration);
  if (!found) return { blocks };
  const houseRules = foundRules(exploration, referenceTo(files))!;
  if (found.method === "solved") return { blocks, plan: { lines: found.rules, houseRules } };
  const turn = found.mend?.found?.turn;
  return {
    blocks,
    plan: { lines: found.plans[0]!.rules, houseRules },
    toMend: found.isDominant && !turn && (!mendsAfter || isStopped) ? results : undefined,
    mend: turn && { what: turn.what, from: turn.from, to: turn.to, lines: turn.lines },
  };
}
