// Writes to a league as fast as it can, and prints a line for each entry once that is committed.
// Arguments: the file, a label, two characters, how many turns to take, and how far it may get ahead of another writer.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { abandonMatch, allEvents, correct, findSubject, openEvent, openLeague } from "@fight/league";
import { bout } from "../../packages/league/src/testing/duel.ts";

const [file, label, first, second, turns, longestLead] = process.argv.slice(2);
const { league, problems } = await openLeague(file);
if (problems.length > 0) throw new Error(problems.join("\n"));
for (const open of league.store.openMatches())
  if (open.sides[0].fighters[0] === first) abandonMatch(league, open);

for (let turn = 0; turn < Number(turns); turn++) {
  // SQLite's lock is not fair, so one writer could otherwise finish before the other has begun.
  const othersTurns = () => league.store.entries({ kind: "match" }).length - turn;
  while (longestLead && turn - othersTurns() > Number(longestLead)) await sleep(5);
  // Each match of a Swiss event brings about further entries: the next round, or the end and the closing action.
  const running = allEvents(league).find(({ name, isOver }) => !isOver && name.startsWith(first));
  const name = running?.name ?? `${first} ${label}.${turn}`;
  const entrants = [{ fighters: [first] }, { fighters: [second] }];
  if (!running) await openEvent(league, { name, format: "swiss", entrants, rounds: 2, closing: "vacate" });
  fs.writeSync(1, `${bout(league, [first, second], { referee: "Ref", event: { name } }).id}\n`);
  const reason = `${label}.${turn}`;
  correct(league, findSubject(league, "character", [second]), "motto", reason, reason);
  fs.writeSync(1, `${reason}\n`);
}
league.close();
