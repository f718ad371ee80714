#!/usr/bin/env node
import fs from "node:fs";
import { causeOf } from "@fight/storage/disk";
import { Command, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { reportFailure, USAGE } from "./failure.ts";

const program = new Command("fight")
  .description("Referees matches by a rulebook written as a .fight file.")
  .version(manifest.version)
  .showHelpAfterError("Add --help to see what it takes.")
  .exitOverride();

// In the order that the help lists them.
const commands = new Map<string, () => Promise<(program: Command) => void>>(
  Object.entries({
    studio: async () => (await import("./commands/pages.ts")).addStudio,
    publish: async () => (await import("./commands/pages.ts")).addPublish,
    play: async () => (await import("./commands/play.ts")).addPlay,
    resume: async () => (await import("./commands/resume.ts")).addResume,
    answer: async () => (await import("./commands/answer.ts")).addAnswer,
    replay: async () => (await import("./commands/replay.ts")).addReplay,
    verify: async () => (await import("./commands/verify.ts")).addVerify,
    create: async () => (await import("./commands/create.ts")).addCreate,
    league: async () => (await import("./league/commands.ts")).addLeague,
    new: async () => (await import("./commands/new.ts")).addNew,
    check: async () => (await import("./commands/check.ts")).addCheck,
    test: async () => (await import("./commands/test.ts")).addTest,
    fmt: async () => (await import("./commands/fmt.ts")).addFmt,
    rulebook: async () => (await import("./commands/rulebook.ts")).addRulebook,
    roll: async () => (await import("./commands/roll.ts")).addRoll,
    odds: async () => (await import("./commands/odds.ts")).addOdds,
    sim: async () => (await import("./commands/sim.ts")).addSim,
    explore: async () => (await import("./commands/explore.ts")).addExplore,
    serve: async () => (await import("./commands/serve.ts")).addServe,
    discord: async () => (await import("./commands/discord.ts")).addDiscord,
    lsp: async () => (await import("./commands/lsp.ts")).addLsp,
  }),
);

// Loading only the command that is named keeps start-up short. Help and mistakes need them all.
const named = commands.get(process.argv[2] ?? "");
for (const load of named ? [named] : commands.values()) (await load())(program);

// Node ignores a write to a file that takes only some of the bytes, so a full disk would cut the output off unseen.
if (process.stdout.constructor.name === "SyncWriteStream")
  process.stdout._write = (chunk: Buffer, _, done): void => {
    try {
      fs.writeFileSync(process.stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };

// A reader that stops early, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  console.error(`The output cannot be written: ${causeOf(error)}.`);
  process.exit(1);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : USAGE;
  else process.exitCode = reportFailure(error);
}
