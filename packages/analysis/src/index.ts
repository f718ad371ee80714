export { figureText, findingsOf } from "./report/findings.ts";
export { studyData } from "./report/json.ts";
export { studyBlocks } from "./report/study-blocks.ts";
export type { Case } from "./study/cases.ts";
export { shiftsOf } from "./study/comparison.ts";
export { type Design, designStudy } from "./study/design.ts";
export {
  type Change,
  type LineUpReader,
  changeText,
  StudyError,
  type StudyPlan,
  type StudyRules,
  type Sweep,
} from "./study/plan.ts";
export { runStudy, type Study } from "./study/study.ts";
export { readValues } from "./study/sweep-values.ts";
export { type FromWorker, studyWorker, type ToWorker } from "./workers/player.ts";
export type { Pool, Progress } from "./workers/pool.ts";
export type { Charts } from "./report/parts.ts";
