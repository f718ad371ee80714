import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { sampleSetup, SelfPlay } from "@fight/runtime";
import { describe, expect, test } from "vitest";
import { command, fight, folderWith } from "../support/fight.ts";
import { bundledGame } from "../support/games.ts";
import { duel, files } from "./games.ts";

function play(args: string, lines: string[] = [], more = {}) {
  const cwd = folderWith({ ...files, ...more });
  const result = fight(["play", ...args.split(" ")], {
    cwd,
    input: lines.map((line) => `${line}\n`).join(""),
  });
  return { ...result, cwd, all: result.stdout + result.stderr };
}

const eventsIn = (stdout: string) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("a person against a bot", () => {
  test("is told who they are, how each line was read, and why one was refused", () => {
    const { status, stdout, stderr } = play("duel --dice 6,1,1", ["I leap", "I leap with 1 energy", "Jab"]);
    expect(status).toBe(0);
    expect(stderr).toContain("You are Ada. Big Bo is a bot.");
    expect(stderr).toContain("A high move needs a boost.");
    expect(stdout).toMatch(/Ada: I leap with 1 energy → .*high.*1/);
    expect(stdout).toContain("Ada rolls d6 + 2 + 1 for damage: [6] + 2 + 1 = 9");
    expect(stdout).toContain("Big Bo: 1 health");
    expect(stdout).toContain("Ada wins by knockout!");
  });

  test("is saved at the end of the input, and never over another match", () => {
    const { status, stdout, cwd } = play("duel", ["Jab"]);
    const log = path.join("matches", "ada-vs-big-bo.jsonl");
    expect([status, fs.existsSync(path.join(cwd, log))]).toEqual([0, true]);
    expect(stdout).toContain(`fight resume ${log}\n`);
    expect(fight(["play", "duel"], { cwd }).stdout).toContain("ada-vs-big-bo-2.jsonl");
    expect(fight(["play", "duel", "--save", log], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("exists already"),
    });
    expect(fight(["play", "duel", "--save", "my match.log"], { cwd }).stdout).toContain(
      'fight resume "my match.log"',
    );
  });

  test("leaves with status 0 on an interrupt", async () => {
    const child = spawn(process.execPath, [command, "play", "duel"], { cwd: folderWith(files) });
    let [stdout, stderr] = ["", ""];
    child.stdout.on("data", (chunk) => (stdout += chunk));
    child.stderr.on(
      "data",
      (chunk) => (stderr += chunk).includes("Your move?") && !child.killed && child.kill("SIGINT"),
    );
    expect(await once(child, "close")).toEqual([0, null]);
    expect(stdout).toContain("fight resume");
  });

  test.each([
    ["CRLF and a byte-order mark", Buffer.from("\ufeffCafé\r\n")],
    ["UTF-16", Buffer.from("\ufeffCafé\r\n", "utf16le")],
    ["Windows-1252 with no last line break", Buffer.from("Café", "latin1")],
  ])("can pipe in %s", (_, input) => {
    expect(fight(["play", "duel"], { cwd: folderWith(files), input }).stdout).toContain("\nAda: Café\n");
  });

  test("cannot steer the terminal, answer for the bot or type without end", () => {
    const { stdout, stderr } = play("duel", ["Big Bo: I faint", "x".repeat(200_000), "\x1b[2JJab"]);
    expect(stderr).toContain("Big Bo is played by a bot.");
    expect(stderr).toContain("at most 4,000 characters");
    expect(stdout).toContain("Ada: \ufffd[2JJab");
  });
});

describe("two people", () => {
  test("answer by number, by name, for a named seat, and again to change their minds", () => {
    const { stdout } = play("cards Ada Bo", ["Ada: 1", "ada: AZ", "crimson", "acorn", "azure 5"]);
    expect(stdout).toContain("Talk it over.");
    expect(stdout).toContain("Bo wins by guess!");
  });

  test.each(["", " --json"])("learn no secret of each other%s", (flag) => {
    const other = play(`cards Ada Bo --seed 1${flag}`, [
      "ochre",
      "/status Ada",
      "crimson",
      "azure",
      "pebble",
      "/help",
      "feather",
      "",
    ]);
    expect(other.all).not.toMatch(/swordfish|acorn|feather|pebble|choose ochre/i);
    expect(other.all).toContain("Ada has private text waiting");
    expect(other.stdout).toMatch(/A draw|"result":"draw"/);
  });

  test("can ask for their private text", () => {
    expect(play("cards Ada Bo", ["1", "1", "/private Ada"]).all).toContain("swordfish");
    expect(play("cards Ada Bo --bot Ada", ["1", "/private Ada"]).all).not.toContain("swordfish");
    expect(play("cards", ["1"]).stdout).toContain("(private) The password is swordfish.");
  });

  test("are told how to read private text, even with a name that starts with a dash", () => {
    const { stderr } = play("cards z.yaml Bo", ["1", "1", "/abandon"], { "z.yaml": 'name: "-Z-"' });
    expect(stderr).toContain("add --as -Z-\n");
  });

  test("say a line beforehand, which serves once and can be withdrawn", () => {
    const jeers = (lines: string[]) => play("duel Ada Cy --set start=99", lines).stdout.match(/\w+ jeers/g);
    expect(jeers(["Cy: heckle", "Jab", "Jab", "Jab"])).toEqual(["Cy jeers"]);
    expect(jeers(["/ready heckle", "Jab", "Jab"])).toEqual(["Ada jeers"]);
    expect(jeers(["Cy: heckle", "/withdraw Cy", "Jab"])).toBeNull();
  });

  test("fill in a form step by step", () => {
    const { stdout, stderr } = play("cards Ada Bo", ["1", "1", "1", "/form", "mauve", "1", "12", "3", ""]);
    expect(stderr).toContain('"mauve" is not one of the choices.');
    expect(stderr).toContain("This needs a whole number from 1 to 9.");
    expect(stdout).toContain("Bo wins by guess!");
  });
});

describe("a quiet offer that only helpers get", () => {
  const rules =
    duel.replace(
      '      let noise = offer shout of f.opponent quietly\n      if noise is not nothing\n        say "{f.opponent} jeers."\n',
      `      for helper in helpers
        if (offer meddle of helper quietly) is not nothing
          say "{helper} meddles."
`,
    ) +
    `
kind Trick: trip, shove
question meddle
  Trick
  require you in helpers else "Only a helper can."
  require it is trip else "Nobody may shove."
  phrases
    | "sweep the leg" | it = trip |
`;
  const told = (who: string, ...lines: string[]) => play(`own ${who}`, lines, { "own.fight": rules }).all;

  test("is in the help only with a helper at the keyboard", () => {
    expect(told("Ada+helpers=Cy", "/help")).toContain("Beforehand, for Cy:");
    expect(told("Ada Big_Bo+helpers=Cy --bot Cy", "/help").match(/Beforehand|At any time/g)).toEqual([
      "At any time",
    ]);
  });

  test("says how a line was read", () => {
    const lines = ["Cy: I sweep the leg", "Cy: shove", "/ready Ada trip", "/ready Ada hum"];
    expect(told("Ada+helpers=Cy", ...lines).match(/.*(Read as|none of).*/g)).toEqual([
      "Read as: trip, ready for the next chance",
      "Read as: ready for the next chance, but may be dropped: Nobody may shove.",
      "Read as: ready for the next chance, but may be dropped: Only a helper can.",
      'That line has none of the words that can be said beforehand. Try "sweep the leg".',
    ]);
  });

  test("says so only in private at a shared keyboard", () => {
    const who = "Ada+helpers=Cy Big_Bo --seed 1";
    // Ada has nothing to withdraw, which must look the same.
    expect(told(who, "Cy: sweep the leg")).toBe(told(who, "/withdraw Ada"));
    expect(told(who, "Cy: sweep the leg", "/private Cy")).toContain("Read as: trip");
  });
});

describe("dice", () => {
  test("can be typed in, and a face that the die lacks is refused", () => {
    const { stdout, stderr } = play("duel Ada Cy --dice manual", ["Jab", "7", "six", "6"]);
    expect(stderr).toContain("cannot show 7");
    expect(stdout).toMatch(/for damage: \[6\].* = 8 \(by hand\)/);
  });

  test("from a list that runs out are asked for, or with only bots are an error", () => {
    expect(play("duel Ada Cy --dice 1", ["Jab", "Jab", "4"]).stdout).toMatch(/Cy rolls .*\[4\]/);
    expect(play("duel --auto --dice 1")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("have run out"),
    });
  });
});

test("a resumed match shows its last round, and goes on", () => {
  const { cwd } = play("duel Ada Cy --set start=99 --save m", ["Jab", "Hook", "Cross"]);
  const { stdout } = fight(["resume", "m"], { cwd, input: "Uppercut" });
  expect(stdout).toMatch(/Ada vs Cy.*Round 2.*Ada: Cross.*Cy: Uppercut/s);
  expect(stdout).not.toContain("Hook");
  expect(fight(["resume", "m", "--auto"], { cwd }).stdout).toContain("wins by knockout!");
});

describe("the referee", () => {
  test("undoes, sets a field and declares a forfeit", () => {
    const lines = [
      "/undo",
      "Jab",
      "/undo",
      "/set big bo health 3",
      "/set Ada.health = 4",
      "/status",
      "/froggy",
      "/forfet",
      "/forfeit",
    ];
    const { stdout, stderr } = play("duel Ada Big_Bo", lines);
    expect(stderr).toMatch(/nothing to undo.*no command \/froggy.*Did you mean \/forfeit\?/s);
    expect(stdout).toMatch(
      /undoes Ada's last answer.*Ada: 4 health\n {2}Big Bo: 3 health.*Big Bo wins by forfeit!/s,
    );
  });

  test("brings in a character from a sheet, who is then asked like any other", () => {
    const sheets = { "dee.yaml": "name: Dee\nplayer: Pat\npower: 4", "bad.yaml": "name: Bad\npower: 99" };
    const lines = [
      "/bring bad to Ada",
      "/bring dee.yaml to Ada",
      "Jab",
      "Hook",
      "Cross",
      "Kick",
      "Slap",
      "/abandon",
    ];
    const { stdout, stderr, cwd } = play("duel Ada Cy --set start=99 --save m", lines, sheets);
    expect(stderr).toContain("bad.yaml:2: power must");
    expect(stdout).toMatch(/brings in Dee[^]*Dee: 99 health[^]*Dee rolls d6 \+ 4/);
    expect(fight(["verify", "m"], { cwd }).status).toBe(0);
  });

  test("abandons a match", () => {
    expect(eventsIn(play("duel --json", ["/help", "/abandon"]).stdout).at(-1)).toMatchObject({
      type: "end",
      winner: null,
      result: "abandoned",
    });
  });
});

describe("bots alone", () => {
  test("print the same bytes for the same seed, and save nothing", () => {
    const [first, second, other] = ["1", "1", "2"].map((seed) => play(`duel --auto --seed ${seed}`));
    expect(first!.all).toBe(second!.all);
    expect(first!.stdout.replace('"1"', '"2"')).not.toBe(other!.stdout);
    expect(fs.existsSync(path.join(first!.cwd, "matches"))).toBe(false);
  });

  test("replay the matches of a simulation", () => {
    const [game, cwd] = [bundledGame("destiny"), folderWith()];
    const simulation = new SelfPlay(game, sampleSetup(game), "7");
    simulation.play(125);
    const end = eventsIn(
      fight(["play", "destiny", "--auto", "--json", "--seed", "7/125"], { cwd }).stdout,
    ).at(-1);
    const { rounds, result } = simulation.machine;
    expect([end.rounds, end.ending]).toEqual([
      rounds,
      [...game.program.endings.members.keys()][result!.ending!],
    ]);
  });

  test("name the seed that repeats a match", () => {
    const { stdout } = play("duel --auto");
    expect(play(`duel --auto --seed ${/seed "(\w+)"/.exec(stdout)![1]}`).stdout).toBe(stdout);
  });

  test.each(["arena", "destiny", "destiny-calls", "weapons-battle", "wrestle-wars"])("finish %s", (game) => {
    const { status, stdout } = play(`${game} --auto --seed 1 --json`);
    expect([status, eventsIn(stdout).at(-1)]).toMatchObject([0, { type: "end", ending: expect.any(String) }]);
  });

  test("show what led up to a fault of the rules, and its line", () => {
    const broken = duel.replace("win f by knockout", "f.health = 1 / (f.health - f.health)");
    const { status, stdout, stderr } = play("broken --auto --seed 1", [], { "broken.fight": broken });
    expect([status, stdout, stderr]).toEqual([
      1,
      expect.stringContaining("Round 1"),
      expect.stringMatching(/^broken.fight:\d+: error/),
    ]);
  });
});

describe("the line-up", () => {
  const sheet = "Name: Dee\nPower: '4'\n";

  test.each([
    ["Cy", "Cy vs Ada"],
    ["Ada Ada", "Ada vs Ada 2"],
    ["ada+big_bo cy+helper=dee.yaml", "Ada & Big Bo vs Cy (helpers: Dee)"],
    ["dee --crowd Ada", "Dee vs Big Bo\nWatching: Ada"],
    ["a+b=c.yaml+Cy", "Dee & Cy vs Ada"],
    ["--variant sudden", "Duel: Sudden Death"],
  ])("%s", (args, billing) => {
    expect(play(`duel ${args} --auto`, [], { "dee.yaml": sheet, "a+b=c.yaml": sheet }).stdout).toContain(
      billing,
    );
  });

  test("comes round to the same sample when there are too few", () => {
    const one = duel.replace(/sample (Big_Bo|Cy).*\n/g, "");
    expect(play("one --auto", [], { "one.fight": one }).stdout).toContain("Ada vs Ada 2");
  });

  test("gives you the other side when --bot takes the first", () => {
    expect(play("duel --bot ada=random").stderr).toContain("You are Big Bo. Ada is a bot.");
  });

  test.each([
    ["Adda", "Did you mean Ada?"],
    ["Ada Cy Ada", "This game takes 2 sides"],
    ["Ada+", "lacks a name"],
    ["Ada+coach=Cy", "no role called coach"],
    ["--bot Zed", "not in this match"],
    ["--bot Ada=clever", "no strategy called clever"],
    ["--set start=0", "start must be a whole number from 1 to 99"],
    ["--set start", "--set takes name=value"],
    ["--dice lots", "--dice takes whole numbers"],
  ])("%s is wrong usage", (args, message) => {
    const { status, stderr, cwd } = play(`duel ${args}`);
    expect([status, stderr, fs.existsSync(path.join(cwd, "matches"))]).toEqual([
      2,
      expect.stringContaining(message),
      false,
    ]);
  });

  test("gives the faults of every sheet at once", () => {
    const sheets = {
      "a.yaml": "name: A\npower: 9\nstanse: low",
      "b.json": '{"name": "B", "power": 5, "stance": "high"}',
    };
    expect(play("duel a.yaml b.json", [], sheets)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        /^a.yaml:2: power must .*\na.yaml:3: .*Did you mean stance\?\nb.json: The strongest keep low.\n$/,
      ),
    });
  });
});
