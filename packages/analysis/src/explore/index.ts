// The search for strong play. It has an entrance of its own, so that a plain simulation need not load it.
export type { ExplorePool, ExploreProgress } from "./crew.ts";
export {
  designExploration,
  type Exploration,
  type ExplorePlan,
  type Exploring,
  runExploration,
} from "./explore.ts";
export { exploreWorker, type FromExplorer, sampleName, type ToExplorer } from "./jobs.ts";
export { exploreBlocks, type ExploreLayout } from "./report/blocks.ts";
export { exploreFindings } from "./report/findings.ts";
export { FOUND_MARK, foundRules } from "./report/house-rules.ts";
export { exploreData } from "./report/json.ts";
export { type Effort, efforts } from "./stages/search.ts";
