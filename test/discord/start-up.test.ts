import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { APPLICATION, TOKEN } from "../../scripts/discord/stand-in.js";
import { command, fight } from "../support/fight.ts";
import { openMatch, server } from "./support.ts";

test("it prints the invitation, registers its commands once invited, and never shows or stores the token", async () => {
  const { standIn, spawn, cwd, ring, ann, bob } = await server({}, { isInvited: false });
  const bot = spawn(["arena", "--referee", "Judges"]);
  await bot.says("Waiting to be invited");
  // View Channel, Send Messages, Attach Files and Send Messages in Threads.
  const permissions = 2 ** 10 + 2 ** 11 + 2 ** 15 + 2 ** 38;
  expect(bot.stdout).toContain(
    `client_id=${APPLICATION}&scope=bot+applications.commands&permissions=${permissions}\n`,
  );
  standIn.invite();
  await bot.says("Ready in The Ring");
  await bot.says("no role called Judges");
  await openMatch(ring, [
    [ann, "Red"],
    [bob, "Blue"],
  ]);

  const second = spawn(["arena"]);
  expect(await second.ended).toBe(1);
  expect(second.stderr).toContain("Another bot");
  expect(await bot.kill("SIGTERM")).toBe(0);
  const files = fs.readdirSync(cwd, { recursive: true }).map((name) => path.join(cwd, String(name)));
  const saved = files
    .filter((file) => fs.statSync(file).isFile())
    .map((file) => fs.readFileSync(file, "utf8"));
  expect(saved.length).toBeGreaterThan(2);
  for (const secret of [TOKEN, ...standIn.interactions.keys()])
    expect([bot.stdout, bot.stderr, ...saved].join()).not.toContain(secret);
});

test.each([
  [["arena"], "Put the bot's token in"],
  [[], "Name the rules to referee"],
  [["arena", "--file", "league.db"], "not both"],
  [["arena", "--time-limit", "10"], "such as 90s"],
  [["arena", "--set", "luck=3"], "luck"],
])("%j without a token is wrong usage", (args, words) => {
  expect(fight(["discord", ...args], { env: { DISCORD_TOKEN: "" } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
  });
});

test.each([
  [["arena"], { DISCORD_TOKEN: "wrong.token" }, 1, "Discord does not accept the token"],
  [["arena", "--data", "newer"], {}, 1, "is in format 2, and this version of fight reads format 1"],
  [["arena", "--data", "torn"], {}, 1, "players.json is damaged"],
  [["arena", "--data", "other"], {}, 1, "belongs to a bot for a league"],
])("%j with %j is refused", async (args, env, status, words) => {
  const { spawn } = await server({
    "newer/players.json": '{"format":"fight-discord","version":2}',
    "torn/players.json": '{"format":"fight-',
    "other/players.json":
      '{"format":"fight-discord","version":1,"content":{"serves":"a league","players":[]}}',
  });
  const bot = spawn(args, env);
  expect(await bot.ended).toBe(status);
  expect(bot.stderr).toContain(words);
  expect(bot.stderr).not.toContain("wrong.token");
});

test("no other command loads discord.js", () => {
  const loaded = new Set([command]);
  for (const file of loaded)
    for (const [, name] of fs.readFileSync(file, "utf8").matchAll(/(?:from|import)\s*"(\.\/[^"]+\.js)"/g))
      loaded.add(path.join(path.dirname(command), name!));
  expect(loaded.size).toBeGreaterThan(1);
  const holders = fs
    .readdirSync(path.dirname(command))
    .map((name) => path.join(path.dirname(command), name))
    .filter(
      (file) => file.endsWith(".js") && fs.readFileSync(file, "utf8").includes("node_modules/discord.js"),
    );
  expect(holders).not.toEqual([]);
  expect(holders.filter((file) => loaded.has(file))).toEqual([]);
});
