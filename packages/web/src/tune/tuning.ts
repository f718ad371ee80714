// What Tune shows of a game. It is plain data, because the rules are only ever opened on a worker.
import type { Block } from "@fight/documents";

export type Input =
  | { readonly kind: "number"; readonly min?: number; readonly max?: number; readonly isPercent: boolean }
  | { readonly kind: "choice"; readonly options: readonly (readonly [value: string, label: string])[] }
  /** A formula is typed as the rules would have it, and a list is the same without its brackets. */
  | { readonly kind: "switch" | "text" | "list" | "formula" };

/** One setting, or one cell of a table. */
export interface Control {
  readonly id: string;
  /** It names the control in full, as in "Area: head, damage". */
  readonly label: string;
  readonly input: Input;
  readonly value: string;
  /** What the original game has, if the house rules have changed that. */
  readonly original?: string;
  /** The value counts only under this variant. */
  readonly variant?: { readonly name: string; readonly title: string };
}

export interface TunedSetting {
  readonly title: string;
  readonly about: readonly Block[];
  readonly control: Control;
}

export interface TunedTable {
  readonly title: string;
  readonly about: readonly Block[];
  /** The first heading is that of the rows' labels. */
  readonly headings: readonly string[];
  readonly rows: readonly {
    readonly label: string;
    readonly about: readonly Block[];
    readonly cells: readonly (Control | undefined)[];
  }[];
}

/** What stands under one heading of the rulebook. */
export interface Topic {
  readonly title: string;
  readonly items: readonly (TunedSetting | TunedTable)[];
}

export interface Tuning {
  readonly topics: readonly Topic[];
  /** Ready-made characters that the rules, as they now stand, would refuse. */
  readonly misfits: readonly string[];
}

export function controlsOf(item: TunedSetting | TunedTable): Control[] {
  return "control" in item
    ? [item.control]
    : item.rows.flatMap(({ cells }) => cells.filter((cell) => !!cell));
}

/** A control's value as a sentence would have it. */
export function valueWords({ input }: Control, value: string): string {
  if (input.kind === "choice") return input.options.find(([name]) => name === value)?.[1] ?? value;
  return input.kind === "number" && input.isPercent ? `${value}%` : value || "none";
}
