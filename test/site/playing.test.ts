// A league's life on its site.
import Database from "libsql";
import { expect, test } from "vitest";
import { fight } from "../support/fight.ts";
import { community, hall, serve } from "./support.ts";

const words = (blocks) => JSON.stringify(blocks);

async function playOut(first, second) {
  for (let time = 0; time < 2; time++) await Promise.all([first.answer("5"), second.answer("1")]);
  return (await first.until(() => first.last("settled"))).blocks;
}

test("a challenge with a corner, a referee and a crowd, played, remarked on, appealed and replayed", async () => {
  const { league, olga, ann, bob, eve, rex, visitor } = await community();
  const { blanks } = await eve.call("character.form", { name: "", answers: [] });
  expect(blanks.map(({ label }) => label)).toEqual(["motto", "plan"]);
  await eve.call("character.form", { name: "Eel", answers: ["Slippery"], join: true });
  const home = await bob.connect();
  const { challenge: id } = await ann.call("challenge.new", { as: "Ada", opponent: "Bob" });
  await home.until(() => home.last("turns")?.ids.includes(id));
  await bob.call("challenge.join", {
    id,
    name: "Bo",
    ...(await bob.call("home")).challenges[0].vacancies[0].value,
  });
  await eve.call("challenge.join", { id, name: "Eel", side: 0, role: "corner" });
  await rex.call("challenge.referee", { id });
  expect((await ann.call("home")).challenges).toMatchObject([
    { referee: "Rex", can: { start: true, referee: false } },
  ]);
  await ann.call("challenge.start", { id });
  expect((await visitor.call("home")).matches).toEqual([
    { id, kind: "league", title: "Ada v Bo", isMine: false },
  ]);

  const [ada, bo, stands] = await Promise.all([ann, bob, visitor].map((person) => person.connect(id)));
  await eve.call("remark", { match: id, text: "Go on!" });
  expect((await stands.until(() => stands.last("remarks"))).remarks).toEqual([{ by: "Eve", text: "Go on!" }]);
  expect(words(await playOut(ada, bo))).toContain("Ada wins by points");
  await home.until(() => home.last("turns").ids.length === 0);
  expect(await (await visitor.request("/api/standings")).json()).toEqual(league.json("standings"));
  const { number, log, referee } = league.json("history", "--matches")[0];
  expect([referee, fight(["verify", log], { cwd: league.cwd }).status]).toEqual(["Rex", 0]);

  const { entry } = await visitor.call("page", { name: "entry", key: String(number) });
  const [again, own] = [await visitor.connect(entry.match), await bob.connect(entry.match)];
  expect([again.view.outcome.winner, again.text.includes("You hid"), own.text.includes("You hid 1")]).toEqual(
    ["Ada", false, true],
  );
  expect((await (await rex.connect(id)).send({ type: "undo" })).reason).toBe("This is over.");

  const news = async (reader) =>
    (await reader.call("page", { name: "entry", key: String(number) })).entry.ownAppeal;
  await bob.call("appeal.new", { entry: number, text: "I was tired." });
  await olga.call("appeal.dismiss", { id: (await olga.call("people")).appeals[0].id });
  expect([await news(bob), await news(rex)]).toEqual([
    "Your appeal was dismissed, and the result stands.",
    undefined,
  ]);
  await bob.call("appeal.new", { entry: number, text: "She peeked." });
  expect(await news(bob)).toBe("Your appeal is waiting to be heard.");
  expect((await olga.call("people")).appeals).toMatchObject([{ by: "Bob", match: "Ada v Bo" }]);
  await olga.call("overturn", { entry: number, result: "win", winner: "Bo", reason: "She did." });
  expect([
    (await olga.call("people")).appeals,
    league.table().Bo.coins,
    league.json("history").at(-1).reason,
    await news(bob),
  ]).toEqual([[], 15, "She did. (Olga)", undefined]);
});

test("two matches that differ only in a secret look the same to everyone else", async () => {
  const recordings = [];
  for (const [secret, plan] of [
    ["6", "feint"],
    ["9", "a much longer ambush"],
  ]) {
    const { league, ann, bob, eve, rex, visitor, duel } = await community();
    league.run(["correct", "Ada.plan", plan, "--reason", "Asked."]);
    const match = await duel();
    const others = [bob, eve, rex, visitor];
    const [ada, ...lines] = await Promise.all([ann, ...others].map((person) => person.connect(match)));
    const pages = () =>
      Promise.all(
        others.flatMap((person) => [
          person.call("home"),
          person.call("game"),
          ...["standings", "history", "league"].map((name) => person.call("page", { name })),
          person.call("page", { name: "character", key: "Ada" }),
        ]),
      );
    await ada.answer(secret);
    // Changing a secret answer, or trying one that is refused, must not show either.
    if (secret === "9") await ada.send({ type: "line", text: "77" });
    const during = await pages();
    await lines[0].answer("2");
    await ada.answer(secret);
    await lines[0].answer("2");
    for (const line of lines) await line.until(() => line.last("settled"));
    expect(ada.text).toContain(`You hid ${secret}, by your plan: ${plan}.`);
    expect(words(await ann.call("page", { name: "character", key: "Ada" }))).toContain(plan);
    const heard = lines.map((line) => line.heard.filter(({ type }) => !/^(hello|changed|turns)$/.test(type)));
    const after = [await pages(), await visitor.call("page", { name: "entry", key: "5" })];
    recordings.push(
      JSON.stringify([heard, during, after], null, 1).replace(
        /\b[0-9a-f]{16,64}\b|plot-[0-9a-f]+|"key": .*/g,
        "HASH",
      ),
    );
  }
  expect(recordings[0]).toBe(recordings[1]);
  expect(recordings[0]).toContain("Ada wins by points");
});

test("a phone that slept catches up from its cursor, and what is sent twice counts once, across a restart too", async () => {
  const { site, file, ann, bob, rex, duel } = await community();
  const match = await duel();
  let [ada, bo] = [await ann.connect(match), await bob.connect(match)];
  const referee = await rex.connect(match);
  const [key, raise] = [referee.newKey(), { type: "set", target: "Bo.score", value: 1, operator: "+=" }];
  for (let time = 0; time < 2; time++) expect((await referee.send(raise, key)).verdict).toBe("taken");
  const [answerKey, promptId] = [ada.newKey(), ada.view.prompt.id];
  await ada.send({ type: "line", text: "3" }, answerKey);
  const { cursor } = ada.view;
  ada.socket.close();
  await bo.answer("3");

  await site.close();
  await serve(file, { port: Number(new URL(site.url).port) });
  ada = await ann.connect();
  expect([(await ada.watch(match, cursor)).isWhole, ada.text]).toEqual([
    false,
    expect.stringMatching(/^(?![^]*Round 1)[^]*You hid 3[^]*Round 2/),
  ]);
  expect((await ada.send({ type: "line", text: "3" }, answerKey, promptId)).code).toBe("repeated");
  expect((await (await rex.connect(match)).send(raise, key)).reason).toContain("restarted");
  bo = await bob.connect(match);
  expect([bo.view.own[0].fields, ada.view.prompt.asks[0].hasAnswered]).toEqual([
    expect.arrayContaining([["score", "4"]]),
    false,
  ]);
});

test("play goes on while another program holds the league's file, and the result is recorded afterwards", async () => {
  const { league, file, ann, bob, duel } = await community();
  const match = await duel();
  const [ada, bo] = [await ann.connect(match), await bob.connect(match)];
  const holder = new Database(file, { timeout: 10_000 });
  holder.exec("BEGIN EXCLUSIVE");
  await Promise.all([ada.answer("5"), bo.answer("1")]);
  const late = await ann.connect(match);
  await Promise.all([late.answer("5"), bo.answer("1")]);
  await late.until(() => late.view.outcome);
  holder.exec("COMMIT");
  holder.close();
  await late.until(() => late.last("settled"));
  expect(league.table().Ada.wins).toBe(1);
});

test("friendlies and bots count for nothing, actions do, and a forum's match can be watched", async () => {
  const { league, olga, ann, bob, visitor, duel } = await community();
  const friendly = await duel({ isFriendly: true });
  expect(words(await playOut(await ann.connect(friendly), await bob.connect(friendly)))).toContain(
    "counts for nothing",
  );
  const { challenge: id } = await ann.call("challenge.new", { as: "Ada", bot: "dummy" });
  await ann.call("challenge.start", { id });
  const practice = await ann.connect(id);
  for (let time = 0; time < 2; time++) await practice.answer("5");
  await practice.until(() => practice.last("settled"));

  for (const [person, action, answer] of [
    [ann, { name: "donate", as: "Ada" }, "4"],
    [olga, { name: "bonus" }, "1"],
  ]) {
    const line = await person.connect((await person.call("action.start", action)).match);
    await line.answer(answer);
    await line.until(() => line.last("settled"));
  }
  const { match: dropped } = await bob.call("action.start", { name: "donate", as: "Bo" });
  const line = await bob.connect(dropped);
  await bob.call("match.cancel", { match: dropped });
  expect(words(await line.until(() => line.last("settled")))).toContain("nothing was done");
  expect(league.table()).toMatchObject({ Ada: { wins: 0, coins: 7 }, Bo: { losses: 0, coins: 11 } });

  league.run(["play", "Ada", "Bo", "--save", "forum.jsonl"]);
  const [outside] = (await visitor.call("home")).matches;
  const watcher = await ann.connect(outside.id);
  expect([outside.kind, watcher.last("view").canAct]).toEqual(["outside", false]);
  fight(["resume", "forum.jsonl", "--auto"], { cwd: league.cwd });
  await watcher.until(() => watcher.view.outcome);
  expect(watcher.text).not.toContain("You hid");
});

test("a time limit calls for a referee, who can settle it", async () => {
  const { league, ann, rex, duel } = await community({ timeLimit: 1 });
  const match = await duel();
  const [ada, referee] = [await ann.connect(match), await rex.connect(match)];
  await ada.answer("5");
  await referee.until(() => referee.view.prompt.isOverdue && referee.last("turns")?.ids.includes(match));
  await referee.send({ type: "forfeit", loser: "Bo" });
  await ada.until(() => ada.last("settled"));
  expect(league.table().Ada.wins).toBe(1);
  expect((await ann.connect(await duel({ isSlow: true }))).view.prompt.deadline).toBeUndefined();
});

test("an organiser runs a tournament, and changes the rules after seeing what that does", async () => {
  const { league, olga, ann, bob, eve } = await community();
  await eve.call("character.join", { sheet: "name: Eel" });
  await olga.call("event.new", {
    name: "Cup",
    format: "knockout",
    entrants: ["Eel", "Ada", "Bo"].map((name) => ({ fighters: [name] })),
  });
  expect((await eve.call("home")).eventMatches).toMatchObject([{ title: "Ada v Bo", canCall: false }]);
  await eve.refusal("event.call", { event: "Cup", match: 1 });
  const { challenge: id } = await ann.call("event.call", { event: "Cup", match: 1 });
  expect(await ann.refusal("challenge.start", { id })).toContain("side that was called");
  await bob.call("challenge.start", { id });
  expect(words(await playOut(await ann.connect(id), await bob.connect(id)))).toContain(
    "Now ready: Eel v Ada",
  );
  await olga.call("event.no-show", { event: "Cup", who: ["Eel"] });
  expect(words(await eve.call("page", { name: "event", key: "Cup" }))).toMatch(/Won by Ada.*<svg/);

  const files = [{ path: "hall.fight", text: hall.replaceAll("coins", "gold") }];
  expect(await olga.refusal("upgrade", { files })).toContain("do not keep coins");
  const rename = [["coins", "gold"]];
  expect([words(await olga.call("upgrade", { files, rename })), league.table().Ada.coins]).toEqual([
    expect.stringContaining("becomes gold"),
    15,
  ]);
  await olga.call("upgrade", { files, rename, apply: true });
  league.write("backup.json", (await olga.call("backup")).text);
  league.run(["import", "backup.json", "--file", "copy.db"]);
  expect(league.table("--file", "copy.db").Ada.gold).toBe(15);
});
