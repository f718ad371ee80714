// What a search found, as house rules that can be played, simulated and edited.
import { type Program, quotedText } from "@fight/lang";
import { findByName, type Fields, settleWorld } from "@fight/runtime";
import type { Exploration } from "../explore.ts";
import { dataText } from "../plans/writing.ts";

/** The first line of every file that a search writes. A file that has lost it is somebody's own, and is not written over. */
export const FOUND_MARK =
  "# Written by `fight explore`, which may replace it. If you edit it, remove this line.";

/** The settings that were changed for the search, since the plan was made for them. */
function changedSettings({ exploring: { game, setup } }: Exploration): [name: string, line: string][] {
  const fields = [...game.program.holders.state.fields.values()];
  const state: Fields = settleWorld(game, setup, ({ storage }) => storage === "setting").state;
  return Object.keys(setup.settings ?? {}).flatMap((typed): [string, string][] => {
    const field = findByName(fields, typed, ({ name }) => [name]);
    const text = field && dataText(state[field.name]!, field.type);
    return text ? [[field.name, `replace setting ${field.name} = ${text}`]] : [];
  });
}

const variantsNote = ({ chosenVariants }: Program): string[] =>
  chosenVariants.length > 0 ? [`# It was made for the variant ${chosenVariants.join(" and ")}.`] : [];

/** `reference` is how the new file names the rules that were explored. Gives nothing if no plan was found. */
export function foundRules(exploration: Exploration, reference: string): string | undefined {
  const { found, program } = exploration;
  if (!found) return undefined;
  const { rules } = found.method === "solved" ? found : found.plans[0]!;
  const turn = found.method === "learned" ? found.mend?.found?.turn : undefined;
  const settings = changedSettings(exploration).flatMap(([name, line]) =>
    turn?.settings && name in turn.settings ? [] : line,
  );
  const parts = [
    [FOUND_MARK, `extends ${quotedText(reference)}`],
    settings,
    turn ? [`# The mending change. It was ${turn.from}.`, ...turn.lines] : [],
    [
      `# The strongest plan that was found${turn ? " before that change" : ""}, and its build.`,
      ...variantsNote(program),
      ...rules,
    ],
  ];
  return `${parts.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}
