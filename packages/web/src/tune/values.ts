// Finds the settings and table cells of a game: what each holds, where it is written, and how house rules name it.
import { titled } from "@fight/documents";
import {
  type CheckedProgram,
  type CheckedRules,
  type Declaration,
  type Declared,
  inForce,
  type Kind,
  merge,
  type Merged,
  partsOf,
  present,
  type Program,
  quotedText,
  type Span,
  spaced,
  type Table,
  textOf,
  type Type,
} from "@fight/lang";
import { membersOf } from "@fight/runtime";

export type Grid = NonNullable<(Declaration & { kind: "rows" })["grid"]>;

export interface GameValue {
  readonly id: string;
  /** The setting, kind or table that it belongs to. */
  readonly owner: Declared;
  /** For a value that a variant declares or replaces. */
  readonly variant?: Declared<"variant">;
  readonly type: Type;
  /** As the rules have it. */
  readonly written: string;
  /** Where that is, unless it is a default that the rules leave unsaid. */
  readonly home?: { readonly declaration: Declaration; readonly span: Span };
  readonly cell?: {
    readonly row: string;
    readonly column: string;
    /** The heading of a `replace row` for this cell, and the keys that start its row. */
    readonly heading: readonly string[];
    readonly keys: readonly string[];
    /** The row is a member with a `define`, whose values count for more than any table's. */
    readonly isDefined?: boolean;
    /** The row's `##` text. */
    readonly doc?: string;
  };
}

const gridsOf = (entry: Declared): { declaration: Declaration; grid: Grid }[] =>
  [inForce(entry), ...entry.changes].flatMap((declaration) =>
    "grid" in declaration && declaration.grid ? { declaration, grid: declaration.grid } : [],
  );

function cellValue(
  owner: Declared,
  type: Type,
  cell: NonNullable<GameValue["cell"]>,
  home: GameValue["home"],
  unsaid: string,
): GameValue {
  const id = JSON.stringify([owner.name, ...cell.keys, cell.heading.at(-1)]);
  return { id, owner, type, cell, home, written: home ? textOf(home.span).trim() : unsaid };
}

function kindValues(entry: Declared, kind: Kind, defines: Merged["entries"]["define"]): GameValue[] {
  const grids = gridsOf(entry);
  const first = grids[0] ? textOf(grids[0].grid.heading.cells[0]!.span).trim() : kind.name;
  const inGrid = (member: string, column: string): GameValue["home"] =>
    grids
      .flatMap(({ declaration, grid }) => {
        const names = grid.heading.cells.map(({ patterns: [name] }) => name && textOf(name.span));
        const row = grid.rows.findLast(({ cells }) => textOf(cells[0]!.span).trim() === member);
        const cell = row?.cells[names.indexOf(column, 1)];
        return cell ? { declaration, span: cell.span } : [];
      })
      .at(-1);
  return membersOf(kind).flatMap(({ name, label, index, definition: { doc } }) => {
    const define = defines.get(`${kind.name} ${name}`);
    const given = (define ? partsOf(define) : []).flatMap((declaration) =>
      declaration.values.map(({ name, value: { span } }) => ({ column: name.text, declaration, span })),
    );
    return Array.from(kind.columns, ([column, { type, cells }]) =>
      cellValue(
        entry,
        type,
        {
          row: name,
          column: titled(column),
          heading: [first, column],
          keys: [name],
          isDefined: !!define,
          doc,
        },
        given.findLast((each) => each.column === column) ?? inGrid(name, column),
        column === "label" ? quotedText(label) : textOf(cells![index]!.span),
      ),
    );
  });
}

type Key = Table["rows"][number]["keys"][number][number];

function keyText({ range, value }: Key, type: Type): string {
  if (range?.min === -Infinity) return `${range.max} or less`;
  if (range?.max === Infinity) return `${range.min} or more`;
  if (range) return range.min === range.max ? String(range.min) : `${range.min}..${range.max}`;
  if (value === undefined) return "else";
  if (value === null) return "nothing";
  if (type.kind === "member") return membersOf(type.of)[value as number]!.name;
  return type.kind === "boolean" ? (value ? "yes" : "no") : quotedText(value as string);
}

/** A replaced row goes to the end of its table, but it must not jump about under the admin's finger. */
function inKeyOrder(rows: Table["rows"]): Table["rows"] {
  const rank = ([key]: readonly Key[]): number | string =>
    key!.range?.min ?? (key!.value as number | string | undefined) ?? Infinity;
  const compare = (a: number | string, b: number | string): number =>
    a === b ? 0 : a === Infinity || a > b ? 1 : -1;
  return rows.toSorted(
    (a, b) => a.keys.map((keys, place) => compare(rank(keys), rank(b.keys[place]!))).find(Boolean) ?? 0,
  );
}

function tableValues(entry: Declared, table: Table, result: Type): GameValue[] {
  const homes = gridsOf(entry).flatMap(({ declaration, grid }) =>
    grid.rows.flatMap(({ cells }) => cells.map(({ span }) => ({ declaration, span }))),
  );
  const homeOf = ({ file, start, end }: Span): GameValue["home"] =>
    homes.find(({ span }) => span.file === file && span.start <= start && end <= span.end);
  const isTwoWay = table.columns.length === 0;
  return inKeyOrder(table.rows).flatMap((row) => {
    const keys = row.keys.map((each, place) =>
      each.map((key) => keyText(key, present(table.keys[place]!.type!))).join(", "),
    );
    return row.cells.map((node, place) => {
      const column = table.columns[place]!;
      const cell = isTwoWay
        ? { row: keys[0]!, column: keyWords(keys[1]!), heading: ["", keys[1]!], keys: [keys[0]!] }
        : {
            row: keys.join(" / "),
            column: titled(column),
            heading: [...table.keys.map(({ name }) => name), column],
            keys,
            doc: row.doc,
          };
      const type =
        result.kind === "record" && table.columns.length > 1 ? result.shape.fields[place]!.type : result;
      return cellValue(entry, type, cell, homeOf(node.span), textOf(node.span));
    });
  });
}

export const keyWords = (keys: string): string =>
  spaced(keys.replaceAll("..", " to ").replace(/\belse\b/, "any other"));

function settingValue(owner: Declared<"setting">, program: Program): GameValue {
  const declaration = inForce(owner);
  const { span } = declaration.value;
  const { type } = program.holders.state.fields.get(owner.name)!;
  return { id: owner.name, owner, type, written: textOf(span), home: { declaration, span } };
}

function programValues({ program, index }: CheckedProgram, { entries }: Merged): GameValue[] {
  return [
    ...Array.from(entries.setting.values(), (owner) => settingValue(owner, program)),
    ...[...entries.kind.values()].flatMap((entry) =>
      kindValues(entry, program.kinds.get(entry.name)!, entries.define),
    ),
    ...[...entries.table.values()].flatMap((entry) => {
      const { type } = index.definitions.find(({ role, name }) => role === "table" && name === entry.name)!;
      return tableValues(entry, program.tables.get(entry.name)!, type!);
    }),
  ];
}

export const declarationsIn = (variant: Declared<"variant">): Declaration[] =>
  partsOf(variant).flatMap(({ declarations }) => declarations);

export const holdsValues = (variant: Declared<"variant">): boolean =>
  declarationsIn(variant).some(({ kind }) => ["setting", "kind", "table", "rows", "define"].includes(kind));

/** The plain game's values, and those that each checked variant adds or replaces. Its others follow the plain game. */
export function valuesOf({ rules, programs }: CheckedRules): GameValue[] {
  const [plain, ...varied] = programs.map((checked) => {
    const merged = merge(rules, checked.program.chosenVariants, () => {});
    const variant = merged.entries.variant.get(checked.program.chosenVariants[0] ?? "");
    return { variant, values: programValues(checked, merged) };
  });
  const plainIds = new Set(plain!.values.map(({ id }) => id));
  const ownValues = varied.flatMap(({ variant, values }) => {
    const own = new Set(declarationsIn(variant!));
    return values
      .filter(({ id, home }) => !plainIds.has(id) || (home && own.has(home.declaration)))
      .map((value) => ({ ...value, id: `${value.id} in ${variant!.name}`, variant }));
  });
  return [...plain!.values, ...ownValues];
}
