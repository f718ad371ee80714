import fs from "node:fs";
import path from "node:path";
import { houseRulesTemplate, printable, quotedText, type Rules } from "@fight/lang";
import { type Command, Option } from "commander";
import { Failure, USAGE } from "../failure.ts";
import { bundledFolder } from "../files/rules-files.ts";
import { locationOf, openRules, programOf, referenceTo } from "../files/rules.ts";
import { writeFile } from "../files/writing.ts";
import { shellWord } from "../terminal/shell-word.ts";

/** The games in rules/starters, simplest first. */
const starters = {
  brawl: "two fighters, and a table of moves",
  duel: "abilities, cooldowns and effects that wear off",
  boss: "a party against a game master's monster",
  royal: "three or more, until one is left",
  cards: "a card duel with hidden hands",
};

export function addNew(program: Command): void {
  program
    .command("new")
    .description("start a game of your own, or house rules for another")
    .argument("<name>", "the file to write, with or without .fight")
    .option("--from <rules>", "write house rules on top of this game")
    .addOption(
      new Option("--template <name>", "the starter game to begin with")
        .choices(Object.keys(starters))
        .default("brawl")
        .conflicts("from"),
    )
    .addHelpText(
      "after",
      [
        "\nTemplates:",
        ...Object.entries(starters).map(([name, about]) => `  ${name.padEnd(7)}${about}`),
      ].join("\n"),
    )
    .action(writeNew);
}

function writeNew(name: string, { from, template }: { from?: string; template: string }): void {
  const file = /\.fight$/i.test(name) ? name : `${name}.fight`;
  const words = path
    .basename(file)
    .slice(0, -".fight".length)
    .replace(/[\s_-]+/g, " ")
    .trim();
  if (words === "") throw new Failure("The game needs a name, as in `fight new pit`.", USAGE);
  const title = words.replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase());
  // It also goes into a comment of the starter game, which a line break would end.
  const shown = shellWord(file.replace(/\s/g, " "));
  const original = from === undefined ? undefined : openRules(from);
  const text = original ? houseRules(title, file, original) : starterGame(template, title, shown);
  writeFile(file, text, "wx");
  console.log(
    `Wrote ${shown}. Open it in any editor, and then:\n  fight check ${shown}\n  fight test ${shown}\n  fight play ${shown}`,
  );
  if (original)
    console.log(printable(`\nThe original's rules and their names are in ${locationOf(original)}`));
}

function starterGame(template: string, title: string, file: string): string {
  const starter = fs.readFileSync(path.join(bundledFolder, "starters", `${template}.fight`), "utf8");
  const opening = `game ${quotedText(title)}

#   fight check ${file}      finds mistakes
#   fight test ${file}       runs the examples at the bottom
#   fight play ${file}       plays it against a bot
#   fight sim ${file}        plays thousands of matches, to see if it is fair
#   fight rulebook ${file}   prints it for your players`;
  return starter.replace(/^game .*$/m, () => opening);
}

function houseRules(title: string, file: string, rules: Rules): string {
  // A game with errors is refused here, rather than at the first use of the house rules.
  programOf(rules);
  return houseRulesTemplate(rules, title, referenceTo(rules, file));
}
