// The settings and the cells of tables that `--mend` may change, each with the values that it tries.
import {
  exact,
  type Exact,
  inForce,
  loadBundle,
  merge,
  present,
  spaced,
  textOf,
  type Type,
} from "@fight/lang";
import { type Data, membersOf, readNumber, settleWorld } from "@fight/runtime";
import { dataText } from "../plans/writing.ts";
import type { Amendment, Workshop } from "./workshop.ts";

export interface Turn extends Amendment {
  /** Such as "sleeper rounds", from "4" to "5". */
  readonly what: string;
  readonly from: string;
  readonly to: string;
  /** How large the change is, as a share of the old value. */
  readonly size: number;
  /** The change as house rules. */
  readonly lines: readonly string[];
}

/** One setting or cell, turned one way, from the smallest turn to the largest. */
export type Knob = readonly Turn[];

/** A change from yes to no, or to another member, counts as this large. */
const SWITCH = 0.5;
/** Each cell that is tried needs the rules checked and compiled anew. */
const MOST_CELLS = 20;

function numbersAround(
  from: number,
  { min = -Infinity, max = Infinity }: { min?: number; max?: number } = {},
): { to: number; size: number }[][] {
  const scale = Math.abs(from) || 1;
  const shares = [0.1, 0.25, 0.5, 1].map((share) => share * scale);
  const strides = Number.isInteger(from) ? [1, 2, ...shares.map(Math.round)] : shares;
  const ascending = [...new Set(strides.filter((stride) => stride > 0))].sort((a, b) => a - b);
  return [1, -1].map((sign) =>
    ascending
      .map((stride) => ({ to: Number((from + sign * stride).toFixed(3)), size: stride / scale }))
      // A number that is not negative seldom makes sense below 0.
      .filter(({ to }) => to >= Math.max(min, from < 0 ? -Infinity : 0) && to <= max),
  );
}

function numberIn(text: string): number | undefined {
  const number = readNumber(text);
  return number === undefined ? undefined : exact.approximate(number as Exact);
}

function valuesAround(from: Data, whole: Type): { to: Data; size: number }[][] {
  const type = present(whole);
  if (type.kind === "boolean") return [[{ to: !from, size: SWITCH }]];
  if (type.kind === "member")
    return membersOf(type.of).flatMap(({ name }) => (name === from ? [] : [[{ to: name, size: SWITCH }]]));
  const number = type.kind === "number" && !type.isDay ? numberIn(String(from)) : undefined;
  if (number === undefined || type.kind !== "number") return [];
  return numbersAround(number, type.range).map((way) =>
    way.map(({ to, size }) => ({ to: Number.isInteger(to) ? to : String(to), size })),
  );
}

function settingKnobs({ trials }: Workshop): Knob[] {
  const { game } = trials.probe;
  const { state } = settleWorld(game, trials.lineUp.setup, ({ storage }) => storage === "setting");
  return [...game.program.holders.state.fields.values()].flatMap(({ name, storage, type }) =>
    (storage === "setting" && name in state ? valuesAround(state[name]!, type) : []).map((way) =>
      way.map(({ to, size }): Turn => {
        const text = dataText(to, type)!;
        const lines = [`replace setting ${name} = ${text}`];
        return {
          what: spaced(name),
          from: dataText(state[name]!, type)!,
          to: text,
          size,
          lines,
          settings: { [name]: to },
        };
      }),
    ),
  );
}

/** `isRead` says whether the matches in question used the row that stands at this place. */
function cellKnobs({ rules }: Workshop, isRead: (path: string, start: number) => boolean): Knob[] {
  const { entries } = merge(loadBundle(rules.bundle), rules.variants, () => {});
  const grids = [...entries.kind.values(), ...entries.table.values()].flatMap((entry) => {
    const declaration = inForce(entry as Parameters<typeof inForce<"kind" | "table">>[0]);
    const keys = declaration.kind === "table" ? (declaration.parameters?.length ?? 1) : 1;
    return declaration.grid ? { name: entry.name, grid: declaration.grid, keys } : [];
  });
  const cells = grids.flatMap(({ name, grid: { heading, rows }, keys }) => {
    const head = heading.cells.map(({ span }) => textOf(span).replace(/:.*/s, ""));
    // The second key runs across the top when the first heading is empty.
    const keyCount = head[0] === "" ? 1 : keys;
    return rows
      .filter(({ span }) => isRead(span.file.path, span.start))
      .flatMap((row) => {
        const texts = row.cells.map(({ span }) => textOf(span));
        return texts.flatMap((text, column) =>
          column >= keyCount && numberIn(text) !== undefined ? { name, head, texts, column, keyCount } : [],
        );
      });
  });
  return cells.slice(0, MOST_CELLS).flatMap(({ name, head, texts, column, keyCount }) =>
    numbersAround(numberIn(texts[column]!)!).map((way) =>
      way.map(({ to, size }): Turn => {
        const rows = [head, texts.with(column, String(to))];
        const padded = rows.map((row) =>
          row.map((text, each) => text.padEnd(Math.max(...rows.map((other) => other[each]?.length ?? 0)))),
        );
        const lines = [`replace row in ${name}`, ...padded.map((row) => `  | ${row.join(" | ")} |`)];
        const what = spaced(`${head[column]!} of ${texts.slice(0, keyCount).join(", ")} in ${name}`);
        return { what, from: texts[column]!, to: String(to), size, lines, houseRules: lines };
      }),
    ),
  );
}

export function knobsOf(workshop: Workshop, isRead: (path: string, start: number) => boolean): Knob[] {
  return [...settingKnobs(workshop), ...cellKnobs(workshop, isRead)].filter((knob) => knob.length > 0);
}
