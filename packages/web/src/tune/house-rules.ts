// Writes one change into house rules, as an author would have. Whatever else they hold is left as it is.
import { type Declaration, format, partsOf, type Rules, type Span, textOf } from "@fight/lang";
import { declarationsIn, type GameValue, type Grid } from "./values.ts";

export interface Edit {
  readonly span: Span;
  readonly text: string;
}

type Rows = Declaration & { kind: "rows"; grid: Grid };

const rowText = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
const aligned = (text: string): string => format({ path: "", text })?.trimEnd() ?? text;

/** From the line break before the span to the end of its last line. */
function linesOf({ file, start, end }: Span): Span {
  const after = file.text.indexOf("\n", end);
  return {
    file,
    start: Math.max(0, file.text.lastIndexOf("\n", start)),
    end: after < 0 ? file.text.length : after,
  };
}

function removal(declaration: Declaration): Edit {
  const { file, start, end } = linesOf(declaration.extent!);
  const standsAlone = file.text[start - 1] === "\n" && /^(\n\n|\n?$)/.test(file.text.slice(end, end + 2));
  return { span: { file, start: start - Number(standsAlone), end }, text: "" };
}

/** Makes an edit inside a table, and brings its bars back into line. */
function inTable({ extent }: Declaration, { span, text }: Edit): Edit {
  const whole = { ...extent!, end: linesOf(extent!).end };
  const table = textOf({ ...whole, end: span.start }) + text + textOf({ ...whole, start: span.end });
  // A table in a variant does not start at the left edge, where the formatter puts it.
  const margin = /[ \t]*$/.exec(textOf({ ...linesOf(whole), end: whole.start }))![0];
  return { span: whole, text: aligned(table).replace(/\n(?=.)/g, `\n${margin}`) };
}

const isRowsFor = (declaration: Declaration, { owner, cell }: GameValue): declaration is Rows =>
  declaration.kind === "rows" &&
  declaration.name.text === owner.name &&
  rowText(declaration.grid?.heading.cells.map(({ span }) => textOf(span).trim()) ?? []) ===
    rowText(cell!.heading);

/** A line that says no more than the original game does is taken out, unless the author has explained it. */
function undoing(value: GameValue): Edit | undefined {
  const { declaration, span } = value.home!;
  const isExplained = (line: Span, doc?: string): boolean =>
    !!doc || textOf({ ...linesOf(line), start: line.end }).includes("#");
  const holder =
    value.variant && partsOf(value.variant).find((part) => part.declarations.includes(declaration));
  const whole = holder?.declarations.length === 1 ? holder : declaration;
  if (!whole.change) return undefined;
  if (declaration.kind === "setting" || declaration.kind === "define") {
    const saysMore =
      declaration.kind === "setting"
        ? !!declaration.type
        : declaration.change === "replace" ||
          declaration.values.length + declaration.rules.length + declaration.triggers.length > 1;
    return saysMore || isExplained(whole.extent!, declaration.doc ?? whole.doc) ? undefined : removal(whole);
  }
  if (!isRowsFor(declaration, value)) return undefined;
  const { rows } = declaration.grid;
  const row = rows.find(({ cells }) => cells.some((cell) => cell.span === span))!;
  if (isExplained(row.span, row.doc ?? declaration.doc ?? whole.doc)) return undefined;
  return rows.length === 1 ? removal(whole) : inTable(declaration, { span: linesOf(row.span), text: "" });
}

function changeFor({ owner, cell }: GameValue, written: string): string {
  if (!cell) return `replace setting ${owner.name} = ${written}`;
  if (cell.isDefined) return `extend define ${owner.name} ${cell.row}: ${cell.heading[1]} ${written}`;
  return aligned(
    `replace rows in ${owner.name}\n  ${rowText(cell.heading)}\n  ${rowText([...cell.keys, written])}`,
  );
}

function declarationFor(value: GameValue, written: string): string {
  const change = changeFor(value, written);
  return value.variant ? `extend variant ${value.variant.name}\n${change.replace(/^/gm, "  ")}` : change;
}

function addition({ entry, layers }: Rules, value: GameValue, written: string): Edit {
  const { owner, cell, variant } = value;
  const { declarations: all, files } = layers.at(-1)!;
  const declarations = variant
    ? declarationsIn(variant).filter(({ span }) => files.includes(span.file))
    : all;
  // Only the last change to a table is sure to win over the others.
  const last = owner.changes.at(-1);
  if (cell && !cell.isDefined && last && declarations.includes(last) && isRowsFor(last, value)) {
    const line = linesOf(last.grid.rows.at(-1)!.span);
    const text = /^\s*/.exec(textOf(line))![0] + rowText([...cell.keys, written]);
    return inTable(last, { span: { ...line, start: line.end }, text });
  }
  const [before, lines] = [entry.text.trimEnd(), declarationFor(value, written)];
  const isOneLiner = (line: string): boolean => /^(replace setting|extend define) .*$/.test(line);
  const gap = isOneLiner(lines) && isOneLiner(before.split("\n").at(-1)!) ? "\n" : "\n\n";
  return { span: { file: entry, start: before.length, end: entry.text.length }, text: `${gap}${lines}\n` };
}

/** The topmost layer of `rules` is the house rules. `isOriginal` says that the game under them has this value. */
export function editFor(rules: Rules, value: GameValue, written: string, isOriginal: boolean): Edit {
  const { home } = value;
  if (!home || !rules.layers.at(-1)!.files.includes(home.span.file)) return addition(rules, value, written);
  const edit = { span: home.span, text: written };
  return (
    (isOriginal && undoing(value)) || ("grid" in home.declaration ? inTable(home.declaration, edit) : edit)
  );
}
