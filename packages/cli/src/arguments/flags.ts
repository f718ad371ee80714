// The flags that several commands share.
import path from "node:path";
import { withCommas } from "@fight/lang";
import { type Format, formats } from "@fight/documents";
import { type Command, InvalidArgumentError, Option } from "commander";
import { Failure, USAGE } from "../failure.ts";

/** For a flag that may be given several times. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Reads an option such as `--matches`, as 20000, 20,000, 20_000, 20k, 2e4 or 1.5m. */
export function wholeNumberFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    const plain = text
      .normalize("NFKC")
      .trim()
      .toLowerCase()
      .replace(/(?<=\d)[,_\s](?=\d{3}(?!\d))/g, "");
    const spelt = plain.replace(/k$/, "e3").replace(/m$/, "e6");
    // "10.000" is ten thousand to half the world, so it is not taken for ten.
    const number = /^\d+((\.\d+)?e\d+)?$/.test(spelt) ? Number(spelt) : NaN;
    if (Number.isInteger(number) && number >= least && number <= most) return number;
    throw new InvalidArgumentError(
      `It takes a whole number from ${withCommas(least)} to ${withCommas(most)}.`,
    );
  };
}

const UNITS_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

function readDuration(text: string): number {
  const [, amount, unit] =
    /^(\d+(?:\.\d+)?) ?(s|m|h|d)(?:ec|econd|in|inute|r|our|ay)?s?$/i.exec(text.trim()) ?? [];
  const span = Number(amount) * UNITS_MS[unit?.toLowerCase() as keyof typeof UNITS_MS];
  if (span >= UNITS_MS.s && span <= 21 * UNITS_MS.d) return span;
  throw new InvalidArgumentError("Give a time such as 90s, 10m, 12h or 2d, from one second to 21 days.");
}

export function timeLimitOption(): Option {
  return new Option(
    "--time-limit <time>",
    "after this long, such as 10m, pass an offer or call the referee",
  ).argParser(readDuration);
}

export function threadsOption(): Option {
  return new Option("--threads <count>", "how many threads play (default: one for each core)").argParser(
    wholeNumberFrom(1, 256),
  );
}

export function formatOption(): Option {
  return new Option("--format <format>", "how to write it").choices(formats).default("text");
}

export interface DocumentOptions<Choice = Format> {
  format: Choice;
  out?: string;
}

const formatsByEnding: Record<string, string> = { txt: "text", md: "markdown", htm: "html" };

/**
 * Adds `--format` and `--out`. Without `--format`, the ending of the file's name chooses, where it names one.
 * `asRules` says what a name that ends in .fight gets. Without it, such a name is refused.
 */
export function addDocumentOptions(
  command: Command,
  usual: Format = "text",
  choices: readonly string[] = formats,
  asRules?: string,
): Command {
  return command
    .addOption(new Option("--format <format>", "how to write it").choices(choices).default(usual))
    .option(
      "-o, --out <file>",
      `write it to this file, in the format that its name ends in${asRules ? `; FILE.fight gets ${asRules}` : ""}`,
    )
    .hook("preAction", () => {
      const { out = "" } = command.opts<DocumentOptions>();
      const ending = path.extname(out).slice(1).toLowerCase();
      if (ending === "jsonl" || (ending === "fight" && !asRules))
        throw new Failure(`${out} is the name of rules or of a saved match. Write this to another.`, USAGE);
      const format = formatsByEnding[ending] ?? ending;
      if (command.getOptionValueSource("format") === "default" && choices.includes(format))
        command.setOptionValue("format", format);
    });
}

export interface LineUpOptions {
  crowd?: string[];
  set?: string[];
  variant?: string[];
  bot?: string[];
  auto?: boolean;
  seed?: string;
}

export function addRulesOptions(command: Command): Command {
  return command
    .option("--set <name=value>", "change a setting of the rules", collect)
    .option("--variant <name>", "use a variant of the rules", collect);
}

export function addLineUpOptions(command: Command): Command {
  return addRulesOptions(command)
    .argument(
      "[who...]",
      "a sample or a sheet file for each side; A+B is a team, and A+ROLE=C gives C a role",
    )
    .option("--crowd <who>", "add an onlooker", collect);
}

export interface DiceOptions {
  seed?: string;
  dice?: string;
}

export interface PlayOptions extends DiceOptions {
  bot?: string[];
  auto?: boolean;
  save?: string;
  timeLimit?: number;
  json?: boolean;
}

export function addDiceOptions(command: Command): Command {
  return command
    .option("--seed <seed>", "roll the same dice each time")
    .option("--dice <manual|faces>", "type in dice that you roll yourself, or use faces such as 2,7,5");
}

export function addPlayOptions(command: Command): Command {
  command
    .option("--bot <name[=strategy]>", "let a bot play this seat", collect)
    .option("--auto", "let bots play every seat");
  return addDiceOptions(command)
    .addOption(timeLimitOption())
    .option("--save <log>", "save the match here, and not in matches/")
    .option("--json", "print one event on each line, as JSON");
}
