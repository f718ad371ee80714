// The league
export { localDay } from "./calendar.ts";
export { LeagueError } from "./league-error.ts";
export type { League } from "./league.ts";
export { openLeague, startLeague } from "./open.ts";
export { pathFrom } from "./paths.ts";
export { type JournalEntry, everyoneIn, lineUpWords, membersIn, type OpenMatch } from "./store/entries.ts";
export type { Subject } from "./world/holders.ts";

// What changes it
export { beginAction, beginCreation, type Procedure, recordProcedure } from "./changes/actions.ts";
export { beginMatch } from "./changes/begin-match.ts";
export { findContestant, planMatch, withSettings } from "./changes/match-plan.ts";
export { correct, correctableFields } from "./changes/correct.ts";
export { findAction, findSubject, readName } from "./changes/names.ts";
export { resumeMatch } from "./changes/match-logs.ts";
export { overturn } from "./changes/overturn.ts";
export { abandonMatch, recordMatch } from "./changes/record-match.ts";
export { recordResult } from "./changes/record-result.ts";
export { bringBack, joinLeague, rename, retire, setMatchLimit, transfer } from "./changes/roster.ts";
export { exportLeague, importLeague, isExport } from "./exchange/archive.ts";
export { importRoster } from "./exchange/roster.ts";
export type { UpgradeRequest } from "./upgrade/request.ts";
export { planUpgrade, upgrade } from "./upgrade/upgrade.ts";

// Events
export {
  bookMatch,
  cancelEvent,
  markNoShow,
  reinstateEntrant,
  substituteEntrant,
  unbookMatch,
  withdrawEntrant,
} from "./events/changes.ts";
export {
  allEvents,
  type BookedMatch,
  bookedMatch,
  type EventMatch,
  findEvent,
  nextMatch,
  readyBouts,
} from "./events/finding.ts";
export { MOST_SWISS_ROUNDS, openEvent } from "./events/open-event.ts";
export { boutWords } from "./events/words.ts";
export { EVENT_FORMATS, type EventFormat, type Side } from "./store/event-entries.ts";

// What it shows
export { eventPage, eventsPage } from "./pages/event.ts";
export { entryStory } from "./site/site.ts";
export { writeSite } from "./site/write-site.ts";
export { actionsJson, actionsTable } from "./pages/actions.ts";
export { entryBlocks, entryJson, entryPage, historyPage, historyTable } from "./pages/history.ts";
export { type Links, type Page, renderPage } from "./pages/page.ts";
export { profilePage } from "./pages/profile.ts";
export { standingsPage } from "./pages/standings.ts";
export type { UpgradeAdvice } from "./upgrade/advice.ts";
export { upgradeBlocks } from "./pages/upgrade.ts";
