// Running a game
export type { Game } from "./machine/code.ts";
export { lower } from "./lower/lower.ts";
export { renderFault, RuleFault } from "./machine/faults.ts";
export { canSee, type MatchEvent, type Outcome, type StatusLine } from "./machine/events.ts";
export type { Input } from "./match/inputs.ts";
export { Match, type WaitingQuestion } from "./match/match.ts";
export type { Understood } from "./match/understand.ts";
export { type Task } from "./match/start.ts";
export type { Verdict } from "./match/referee.ts";
export { SelfPlay } from "./match/self-play.ts";
export { SettledRules } from "./match/settled-rules.ts";
export { RANDOM, strategyNames, usualStrategy } from "./world/seats.ts";
export type { FieldView, QuestionView } from "./questions/describe.ts";
export type { Tried } from "./questions/trying.ts";

// Characters and line-ups
export { type Data, type DataFault, type Fields, isFields } from "./world/data.ts";
export { readNumber, suggestion, readYesNo } from "./world/typed.ts";
export { nameFault } from "./world/build.ts";
export { findByName, looseName, REFEREE, splitNames } from "./world/names.ts";
export { type CharacterData, type Setup, SetupError, type World } from "./world/setup.ts";
export { variantNames } from "./world/variants.ts";
export { checkSamples } from "./examples/samples.ts";
export { checkSheet, sampleData, sampleSetup, settleWorld, isLasting } from "./world/sheets.ts";

// Dice
export { evenChoice, type Random, SeededRandom } from "./dice/random.ts";
export { faceRefusal } from "./dice/faces.ts";
export type { DiceRequest } from "./machine/waiting.ts";
export { type Draw, drawFrom, keptFaces, throwDice, working } from "./dice/throw.ts";

// Examples
export { runExamples } from "./examples/run-examples.ts";

// The match log
export { isAside } from "./log/asides.ts";
export { type ReadLog, readLog } from "./log/chain.ts";
export type { LogEvent } from "./log/events.ts";
export { type DiceChoice, type Header, LogError, type Move } from "./log/format.ts";
export { LoggedMatch, type LogStore, type LogStep, type NewMatch } from "./log/logged-match.ts";
export { type Replayed, replayLog, savedGame } from "./log/replay.ts";
export { lineOfReceipt, type Provenance, receiptLines, type Verified, verifyLog } from "./log/verify.ts";

// Simulation
export { CompiledPlay } from "./compiler/compiled-play.ts";
export { Simulator, splittingFields } from "./simulation/simulator.ts";
export { addTally, emptyTally, type Tally } from "./simulation/tally.ts";
export type { EventOf } from "./machine/events.ts";
export { marksInPlay } from "./simulation/in-play.ts";
export { type AnswerCount, type Group, MOST_GROUPS, ordered, type Problem } from "./simulation/tally.ts";
export { spelledAsIn, splitPath, withValue, valueAt } from "./world/data-paths.ts";
export { membersOf } from "./world/show.ts";

// The search for strong play
export { Abandoned, type Seating } from "./compiler/compiled-play.ts";
export type { Machine, Pilot } from "./machine/machine.ts";
export { AskedQuestion, itemTypeOf } from "./questions/asked-question.ts";
export { randomAnswer } from "./questions/random-answers.ts";
export { toData } from "./world/data.ts";
export { builtInList, nameOf } from "./world/names.ts";
export { sideOf } from "./world/seats.ts";
export { show } from "./world/show.ts";
