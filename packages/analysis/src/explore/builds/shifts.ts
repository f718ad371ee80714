// Changes to one build, whose worth the report gives.
import { spaced } from "@fight/lang";
import type { Fields } from "@fight/runtime";
import { distinct, keyOf } from "../plans/plan.ts";
import type { Builds } from "./builds.ts";
import { hasTrait, statsOf, withStat } from "./sheets.ts";

/** A sheet with one thing changed. */
export interface Shift {
  readonly sheet: Fields;
  /** Such as "moved from speed to power", or "with the ward added". */
  readonly words: string;
  /** How many were moved, if it is points that were. */
  readonly points?: number;
}

/** The changes whose worth is measured. Where sheets are free, each trait can simply be put in or taken out. */
export function shiftsOf(builds: Builds, sheet: Fields): Shift[] {
  if (builds.source !== "create") return pointShifts(builds, sheet);
  const shifts = builds.traits().flatMap(({ field, member, label, isClass }): Shift[] => {
    const [isHeld, items] = [hasTrait(sheet, { field, member }), (sheet[field] ?? []) as string[]];
    if (isClass)
      return isHeld
        ? []
        : [
            {
              sheet: { ...sheet, [field]: member },
              words: `${label}, in place of ${spaced(String(sheet[field]))}`,
            },
          ];
    const changed = isHeld ? items.filter((item) => item !== member) : [...items, member].sort();
    return [{ sheet: { ...sheet, [field]: changed }, words: `${label} ${isHeld ? "taken away" : "added"}` }];
  });
  return shifts.filter((shift) => builds.isLegal(shift.sheet));
}

/** For each number, the legal sheet in which it is clearly higher, or else lower, with at most one other giving way. */
function pointShifts(builds: Builds, sheet: Fields): Shift[] {
  const stats = statsOf(sheet).filter(({ path }) => !builds.unlimited.includes(path.join(".")));
  const stride = Math.max(
    1,
    Math.round(stats.reduce((sum, { value }) => sum + Math.abs(value), 0) / stats.length / 3),
  );
  const largestFirst = stats.toSorted((a, b) => b.value - a.value);
  const shifts = stats.flatMap((stat) => {
    const ways = [stride, 1, -stride, -1].flatMap((amount) =>
      [undefined, ...largestFirst.filter((each) => each !== stat)].map((other): Shift => {
        const raised = withStat(sheet, stat.path, stat.value + amount);
        const [own, its] = [stat, other].map((each) => each?.path.map(spaced).join(" "));
        return {
          sheet: other ? withStat(raised, other.path, other.value - amount) : raised,
          points: Math.abs(amount),
          words: !its
            ? `${amount > 0 ? "added to" : "taken from"} ${own!}`
            : amount > 0
              ? `moved from ${its} to ${own!}`
              : `moved from ${own!} to ${its}`,
        };
      }),
    );
    return ways.find((way) => builds.isLegal(way.sheet)) ?? [];
  });
  return distinct(shifts, (shift) => keyOf(shift.sheet));
}
