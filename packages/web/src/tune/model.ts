// Tune's side of the worker: a game as controls, and a changed control as house rules.
import { acronymSpeller, type Block, proseBlocks, settingsFiller, titled } from "@fight/documents";
import {
  capitalised,
  type CheckedRules,
  Complaint,
  docOf,
  type Declared,
  fullMessage,
  inForce,
  merge,
  type Rules,
} from "@fight/lang";
import { checkSamples, type Game, lower, SettledRules } from "@fight/runtime";
import { rulesOf } from "../engine/rules.ts";
import type { GameFiles } from "../page/assemble.ts";
import {
  isHouseRules,
  originalOf,
  RulesError,
  soundRules,
  withEmptyHouseRules,
} from "../workshop/opening.ts";
import { editFor } from "./house-rules.ts";
import { inputFor, shownAs, writtenAs } from "./inputs.ts";
import type { Control, Input, TunedSetting, TunedTable, Tuning } from "./tuning.ts";
import { type GameValue, holdsValues, keyWords, valuesOf } from "./values.ts";

interface Opened {
  readonly checked: CheckedRules;
  readonly game: Game;
  readonly values: ReadonlyMap<string, GameValue>;
}

/** A change needs the original game, the house rules as they were, and the new ones. Only the last is new each time. */
const KEPT = 3;
let recent: Opened[] = [];

const isSame = ({ files: a }: Rules, { files: b }: Rules): boolean =>
  a.length === b.length &&
  a.every(({ file }, at) => file.path === b[at]!.file.path && file.text === b[at]!.file.text);

/** Throws a `RulesError`. */
function open(rules: Rules): Opened {
  const afresh = (): Opened => {
    const variants = [...merge(rules, [], () => {}).entries.variant.values()];
    const checked = soundRules(
      rules,
      variants.flatMap((each) => (holdsValues(each) ? each.name : [])),
    );
    const values = new Map(valuesOf(checked).map((value) => [value.id, value]));
    return { checked, game: lower(checked.programs[0]!.program), values };
  };
  const opened = recent.find(({ checked }) => isSame(checked.rules, rules)) ?? afresh();
  recent = [opened, ...recent.filter((each) => each !== opened)].slice(0, KEPT);
  return opened;
}

/** What the game under the house rules has. One that does not work without them has nothing to go back to. */
function originalValues(rules: Rules): Opened["values"] | undefined {
  try {
    return isHouseRules(rules) ? open(originalOf(rules)).values : undefined;
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}

const titleOf = (variant: Declared<"variant">): string => inForce(variant).title ?? titled(variant.name);

const nameOf = ({ owner, variant }: GameValue): string =>
  titled(owner.name) + (variant ? ` (${titleOf(variant)})` : "");

function controlFor(value: GameValue, original = value.written): Control {
  const { id, type, written, cell, variant } = value;
  const input = inputFor(type, [written, original]);
  const [now, usual] = [shownAs(input, written), shownAs(input, original)];
  const label = nameOf(value) + (cell ? `: ${keyWords(cell.row)}, ${cell.column}` : "");
  const under = variant && { name: variant.name, title: titleOf(variant) };
  return { id, label, input, value: now, original: usual === now ? undefined : usual, variant: under };
}

function tableOf(
  entry: Declared,
  values: readonly GameValue[],
  control: (value: GameValue) => Control,
  about: (doc?: string) => Block[],
): Pick<TunedTable, "headings" | "rows"> {
  const distinct = (part: "row" | "column"): string[] => [...new Set(values.map(({ cell }) => cell![part]))];
  const columns = distinct("column");
  const cells = new Map(values.map((value) => [`${value.cell!.row}\n${value.cell!.column}`, control(value)]));
  const docs = new Map(values.map(({ cell }) => [cell!.row, cell!.doc]));
  const keys = entry.versions
    .flatMap((each) => ("parameters" in each && each.parameters ? [each.parameters] : []))
    .at(-1);
  const names = keys?.map(({ name }) => titled(name.text)) ?? [titled(entry.name)];
  const isTwoWay = names.length > values[0]!.cell!.keys.length;
  return {
    headings: isTwoWay
      ? ["", ...columns.map((column) => `${names[1]} ${column}`)]
      : [names.join(" / "), ...columns],
    rows: distinct("row").map((row) => ({
      label: isTwoWay ? `${names[0]} ${keyWords(row)}` : capitalised(keyWords(row)),
      about: about(docs.get(row)),
      cells: columns.map((column) => cells.get(`${row}\n${column}`)),
    })),
  };
}

function tuningFrom({ checked, game, values }: Opened): Tuning {
  const { rules } = checked;
  const original = originalValues(rules);
  const [fill, respell] = [settingsFiller(game), acronymSpeller(rules.bundle.files)];
  // Whether a number comes from the community's book or fills a gap in it is of no concern here.
  const about = (doc = ""): Block[] =>
    proseBlocks(fill(doc).replace(/(?<!\S)Ruling: (.)/gu, (_, first: string) => first.toUpperCase())).filter(
      ({ kind }) => kind !== "heading",
    );
  const control = (value: GameValue): Control => {
    const plain = controlFor(value, original?.get(value.id)?.written);
    return { ...plain, label: respell(plain.label) };
  };
  /** One setting, or the cells of one table. */
  const itemFor = (own: GameValue[]): TunedSetting | TunedTable => {
    const value = own[0]!;
    return {
      title: respell(nameOf(value)),
      about: about(docOf(value.owner)),
      ...(value.cell ? tableOf(value.owner, own, control, about) : { control: control(value) }),
    };
  };
  // Each thing is shown where it was first declared, as in the rulebook.
  const byDeclaration = new Map<unknown, GameValue[]>();
  for (const value of values.values()) {
    const [first] = (value.variant ?? value.owner).versions;
    if (!byDeclaration.has(first)) byDeclaration.set(first, []);
    byDeclaration.get(first)!.push(value);
  }
  const topics: { title: string; items: (TunedSetting | TunedTable)[] }[] = [];
  rules.layers.forEach(({ declarations }, layer) => {
    topics.push({ title: layer === 0 ? "General" : "Added by house rules", items: [] });
    for (const declaration of declarations) {
      const heading = proseBlocks(declaration.doc).findLast((block) => block.kind === "heading");
      if (heading) topics.push({ title: heading.text, items: [] });
      const own = byDeclaration.get(declaration) ?? [];
      for (const owner of new Set(own.map((value) => value.owner)))
        topics.at(-1)!.items.push(itemFor(own.filter((value) => value.owner === owner)));
    }
  });
  return {
    topics: topics.filter(({ items }) => items.length > 0),
    misfits: checkSamples(checked).map(({ message }) => message),
  };
}

/** Throws a `Complaint` if the game has errors. */
export const tuningOf = (game: GameFiles): Tuning => tuningFrom(open(rulesOf(game)));

export interface Tuned {
  readonly entry: string;
  /** Only those that are new or changed. */
  readonly files: GameFiles["files"];
  readonly tuning: Tuning;
}

/** The error's place is left out, since the admin has never seen the line. */
function openChanged(game: GameFiles): Opened {
  try {
    return open(rulesOf(game));
  } catch (error) {
    throw error instanceof RulesError ? new Complaint(fullMessage(error.diagnostic)) : error;
  }
}

/** The edits count on one kind of line end, and a file that was handed to `fight studio` may have another. */
const withPlainLineEnds = ({ entry, files }: GameFiles): GameFiles => ({
  entry,
  files: Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, text.replace(/\r\n?/g, "\n")]),
  ),
});

/** Gives a control the value that was typed. Throws a `Complaint` if the rules would not work with it. */
export const tune = (game: GameFiles, id: string, typed: string): Tuned =>
  rewrite(game, id, (input) => writtenAs(input, typed));

/** As `tune`, with the value as the rules write it. */
export function rewrite(given: GameFiles, id: string, writtenFor: (input: Input) => string): Tuned {
  const game = withPlainLineEnds(isHouseRules(rulesOf(given)) ? given : withEmptyHouseRules(given));
  const {
    checked: { rules },
    values,
  } = open(rulesOf(game));
  const value = values.get(id);
  if (!value) throw new Complaint("This is no longer in the rules.");
  const usual = originalValues(rules)?.get(id)?.written;
  const { input } = controlFor(value, usual);
  const wanted = writtenFor(input);
  const isOriginal = usual !== undefined && shownAs(input, wanted) === shownAs(input, usual);
  const { span, text } = editFor(rules, value, wanted, isOriginal);
  const { path, text: before } = span.file;
  const files = { [path]: before.slice(0, span.start) + text + before.slice(span.end) };
  const after = openChanged({ entry: game.entry, files: { ...game.files, ...files } });
  // A `#` or a comma in a formula would have been read as the end of the value.
  const squeezed = (words = ""): string => words.replace(/\s/g, "");
  if (!isOriginal && squeezed(after.values.get(id)?.written) !== squeezed(wanted))
    throw new Complaint("This must be one value, such as 3, 2d6 or the name of a setting.");
  // A setting that is worked out from this one may now be out of its range, which only running can tell.
  new SettledRules(after.game);
  return { entry: game.entry, files, tuning: tuningFrom(after) };
}
