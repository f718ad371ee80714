// Writes what a search found into the game's house rules, on the workshop's worker.
import { type CheckedRules, checkProgram, Complaint, fullMessage, merge } from "@fight/lang";
import { rulesOf } from "../engine/rules.ts";
import type { GameFiles } from "../page/assemble.ts";
import { rewrite } from "../tune/model.ts";
import { type GameValue, valuesOf } from "../tune/values.ts";
import { isHouseRules, RulesError, soundRules, withEmptyHouseRules } from "../workshop/opening.ts";

/** What was found under a variant may make sense only there. */
function appended(
  { entry, files }: GameFiles,
  variants: readonly string[],
  lines: readonly string[],
): GameFiles {
  const variant = variants.at(-1);
  const text = variant ? [`extend variant ${variant}`, ...lines.map((line) => line && `  ${line}`)] : lines;
  return { entry, files: { ...files, [entry]: `${files[entry]!.trimEnd()}\n\n${text.join("\n")}\n` } };
}

/** The error's place is left out, since the admin has never seen the line. */
function checked(game: GameFiles, variants: readonly string[]): CheckedRules {
  try {
    return soundRules(rulesOf(game), variants);
  } catch (error) {
    throw error instanceof RulesError ? new Complaint(fullMessage(error.diagnostic)) : error;
  }
}

function valuesUnder(game: GameFiles, variants: readonly string[]): GameValue[] {
  const { rules } = checked(game, variants);
  return valuesOf({ rules, programs: [checkProgram(rules, variants, { examples: false })], diagnostics: [] });
}

/**
 * Makes the change that `lines` describe through Tune, which edits a value where house rules have it already.
 * It gives only the files that are new or changed, and throws a `Complaint` if the rules would not work.
 */
export function withMend(game: GameFiles, variants: readonly string[], lines: readonly string[]): GameFiles {
  const before = new Map(valuesUnder(game, variants).map(({ id, written }) => [id, written]));
  const after = valuesUnder(appended(withEmptyHouseRules(game), variants, lines), variants);
  const changed = after.find(({ id, written }) => written !== before.get(id));
  if (!changed) throw new Complaint("The rules have this change already.");
  // A variant that gives a value of its own has a control of its own for it.
  const ids = new Set(valuesOf(checked(game, variants)).map(({ id }) => id));
  const id = variants.map((name) => `${changed.id} in ${name}`).findLast((each) => ids.has(each));
  const { entry, files } = rewrite(game, id ?? changed.id, () => changed.written);
  return { entry, files };
}

export interface WithBot extends GameFiles {
  readonly strategy: string;
  /** The plan's builds, one for each fighter of the first side. */
  readonly samples: readonly string[];
}

/** Adds a plan's strategy and samples under names that are free, so that no earlier bot is lost. Otherwise as `withMend`. */
export function withBot(game: GameFiles, variants: readonly string[], lines: readonly string[]): WithBot {
  const rules = rulesOf(game);
  const everyVariant = [...merge(rules, [], () => {}).entries.variant.keys()];
  const taken = new Set(
    checked(game, everyVariant).programs.flatMap(({ program }) => [
      ...program.strategies.keys(),
      ...program.samples.keys(),
    ]),
  );
  const names = { strategy: [] as string[], sample: [] as string[] };
  const renamed = lines.map((line) =>
    line.replace(
      /^(?:replace )?(strategy|sample) (found).*/i,
      (_, kind: keyof typeof names, stem: string) => {
        let name = stem;
        for (let number = 2; taken.has(name); number++) name = `${stem}_${number}`;
        taken.add(name);
        names[kind].push(name);
        return `${kind} ${name}`;
      },
    ),
  );
  const { entry, files } = appended(isHouseRules(rules) ? game : withEmptyHouseRules(game), variants, [
    "# The strongest plan that Balance found, and its build.",
    ...renamed,
  ]);
  checked({ entry, files }, everyVariant);
  return { entry, files: { [entry]: files[entry]! }, strategy: names.strategy[0]!, samples: names.sample };
}
