// Text, and what is wrong with it
export { type Diagnostic, fullMessage, hasErrors } from "./diagnostics/diagnostic.ts";
export { default as displayWidth } from "string-width";
export { type Paint, renderDiagnostic, renderExcerpt } from "./diagnostics/render.ts";
export { capitalised, closest, counted, editDistance, listed } from "./diagnostics/wording.ts";
export { limits, withCommas } from "./limits.ts";
export { decodeText } from "./source/decode.ts";
export { printable } from "./source/printable.ts";
export { placeOf, positionOf, type SourceFile, type Span, textOf } from "./source/source-file.ts";

// From files to a checked program
export { type CheckedProgram, checkProgram } from "./check/check-program.ts";
export { type CheckedRules, checkRules, combineChecks, tidy } from "./check/check-rules.ts";
export { loadBundle, loadRules, type OpenFile, type Rules, type RulesBundle } from "./rules/load.ts";
export { BUNDLED, gameOf, gamesUsing, isBundled, opensGame, type RulesFinder } from "./rules/games.ts";
export { parse } from "./syntax/parse.ts";
export { format } from "./format/format.ts";

// The checked program
export { childrenOf, routinesDeciding, routinesOf, withDescendants } from "./program/children.ts";
export {
  Effect,
  type Local,
  type Mark,
  type Narration,
  type Node,
  type NodeOf,
  type Routine,
  type ScriptCommand,
  type Step,
} from "./program/code.ts";
export { FORFEIT, slots, STATE } from "./program/layout.ts";
export {
  type Action,
  type Column,
  constantOf,
  type Example,
  type Field,
  type Holder,
  firstSamples,
  type Kind,
  type KindMember,
  type Owner,
  type Program,
  type Trigger,
  type RecordField,
  type Role,
  type Sample,
  type Strategy,
  type Seat,
  type Sides,
  spaced,
  type Table,
} from "./program/program.ts";
export type {
  ChoiceOption,
  Choices,
  PhrasePart,
  PhraseValue,
  Question,
  QuestionField,
} from "./program/question.ts";
export type { WordListName, WordLists } from "./program/word-lists.ts";
export {
  fits,
  outOfRange,
  present,
  type Range,
  rangeWords,
  type Type,
  types,
  typeWords,
} from "./program/types.ts";

// Values and dice
export { poolOf } from "./dice/build.ts";
export {
  applyOperator,
  type Dice,
  type DiceTree,
  type Die,
  faceAt,
  hasFace,
  highestFace,
  isDiceTree,
  limited,
  type Modifiers,
  passes,
  type Pool,
  tooManyDice,
} from "./dice/dice.ts";
export { dieName, notation, spokenNotation } from "./dice/notation.ts";
export { type DiceQuery, MOST_TIMES, readDice } from "./dice/read-dice.ts";
export type { Chance } from "./odds/chance.ts";
export { chanceOf, type Cut, DEEPEST_EXPLOSION, type Odds, oddsOf } from "./odds/odds.ts";
export { dateText, dayIn, dayOf } from "./values/date.ts";
export * as exact from "./values/exact.ts";
export { type Exact } from "./values/exact.ts";
export { type Budget, Fault } from "./values/fault.ts";
export { checkedText, mayBeMissing, type OperationName, operations } from "./values/operations.ts";
export { equal, type List, Mapping, positionIn, type Value } from "./values/value.ts";
export { houseRulesTemplate, quotedText } from "./format/house-rules.ts";

// The declarations in force, for the printed rulebook
export { docOf, type Declared, inForce, merge, type Merged, partsOf } from "./rules/merge.ts";
export { asIncluded, holdsRules } from "./rules/strangers.ts";
export type { Declaration, DeclarationOf, Domain, Expression, Member } from "./syntax/ast.ts";
export { docsIn } from "./syntax/walk.ts";
export { Complaint } from "./diagnostics/complaint.ts";
export { hasWords, wordsIn } from "./values/words.ts";
