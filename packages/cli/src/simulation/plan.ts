// From the flags of `fight sim` to a study's plan, and from one of its matches back to a command.
import { randomInt } from "node:crypto";
import {
  type Case,
  type Change,
  changeText,
  readValues,
  type StudyPlan,
  type StudyRules,
  type Sweep,
} from "@fight/analysis";
import type { Program } from "@fight/lang";
import { RANDOM, splitNames, usualStrategy } from "@fight/runtime";
import type { LineUpOptions } from "../arguments/flags.ts";
import { readPairs } from "../arguments/settings.ts";
import { Failure, USAGE } from "../failure.ts";
import { openRules, programOf } from "../files/rules.ts";
import { shellFlag, shellWord } from "../terminal/shell-word.ts";

export interface PlanOptions extends LineUpOptions {
  matches: number;
  strategy?: string[];
  sweep?: string[];
  against?: string;
  by?: string;
  interpret?: boolean;
}

export function openStudied(name: string, variants?: string[]): { rules: StudyRules; program: Program } {
  const rules = openRules(name);
  const program = programOf(rules, variants);
  return { rules: { name, bundle: rules.bundle, variants: program.chosenVariants }, program };
}

/** Reads `a,b` or `Ada=a,Bo=b`. Spaces can stand for the commas, and a seat's name can hold either. */
function readStrategies(text: string, known: readonly string[]): NonNullable<StudyPlan["strategies"]> {
  const [first, ...rest] = text.split("=") as [string, ...string[]];
  if (rest.length === 0) return splitNames(first, known).map((strategy) => ({ strategy }));
  const pairs = [];
  let seat = first.trim();
  // Between two equals signs are one seat's strategy and the next seat's name.
  for (const part of rest.slice(0, -1)) {
    const words = part.trim().replace(/\s+/g, " ");
    const [strategy = ""] = splitNames(words, known);
    pairs.push({ seat, strategy });
    seat = words.slice(strategy.length).replace(/^[ ,]+/, "");
  }
  const [strategy = "", ...others] = splitNames(rest.at(-1)!, known);
  return [...pairs, { seat, strategy }, ...others.map((other) => ({ strategy: other }))];
}

/** Reads `name=values`, or `name/other=values`. */
function readSweep(text: string): Sweep {
  const [, names = "", list] = /^([^=]*)(?:=(.*))?$/s.exec(text)!;
  const [name = "", givesWay] = names.split(/\/(.*)/s).map((each) => each.trim());
  return { name, givesWay, values: list === undefined ? undefined : readValues(list) };
}

function readVariation({ sweep = [], against }: PlanOptions): StudyPlan["vary"] {
  if (against !== undefined) return { kind: "comparison", against: openStudied(against).rules };
  if (!sweep.some((text) => text.toLowerCase() === "characters"))
    return sweep.length > 0 ? { kind: "values", sweeps: sweep.map(readSweep) } : undefined;
  if (sweep.length > 1) throw new Failure("--sweep characters cannot go with another --sweep.", USAGE);
  return { kind: "characters" };
}

export const newSeed = (): string => String(randomInt(1_000_000));

export function readChanges(set: string[] | undefined): Change[] {
  return readPairs("--set", "name=value", set).map(([name, value]) => ({ name, value }));
}

export function readPlan(rules: string, who: readonly string[], options: PlanOptions): StudyPlan {
  const { seed = newSeed(), matches, by, interpret, strategy = [] } = options;
  const { rules: studied, program } = openStudied(rules, options.variant);
  return {
    rules: studied,
    who,
    changes: readChanges(options.set),
    strategies: strategy.flatMap((text) => readStrategies(text, [...program.strategies.keys(), RANDOM])),
    seed,
    matches,
    by,
    interpret,
    vary: readVariation(options),
  };
}

export function replayCommand(
  { rules, game, who, changes, setup }: Case,
  seed: string,
  crowd: string[] = [],
): string {
  const bots = Object.entries(setup.bots!).filter(([, strategy]) => strategy !== usualStrategy(game));
  const flags = Object.entries({
    crowd,
    variant: rules.variants,
    set: changes.map(changeText),
    bot: bots.map((pair) => pair.join("=")),
  }).flatMap(([flag, values]) => values.map((value) => shellFlag(`--${flag}`, value)));
  return [
    "fight play",
    ...[rules.name, ...who].map(shellWord),
    ...flags,
    "--auto",
    shellFlag("--seed", seed),
  ].join(" ");
}
