import { counted, listed, spaced } from "@fight/lang";
import type { Block } from "@fight/documents";
import type { UpgradePlan } from "../upgrade/upgrade.ts";
import { type Change, OWNER_WORDS, subjectWords } from "../world/holders.ts";
import { showData } from "@fight/host";
import type { PageOptions } from "./page.ts";

function changeWords({ from, to }: Change): string {
  if (to === undefined) return `${showData(from!)} is dropped`;
  return from === undefined ? `starts as ${showData(to)}` : `${showData(from)} → ${showData(to)}`;
}

/** Those to whom the same happens share a line. Even who has which secret value must not show, unless asked for. */
export function upgradeBlocks(
  { differences, changes, notes, migration, isSecret }: UpgradePlan,
  { secrets, links }: PageOptions = {},
): Block[] {
  const isHidden = (change: Change): boolean => !secrets && isSecret(change);
  const moved = new Set(
    migration.rename.flatMap(([field, name]) => [field, field.replace(/\..*/, () => `.${name}`)]),
  );
  const groups = new Map<string, Change[]>();
  for (const change of changes.filter(({ owner, field }) => !moved.has(`${owner}.${field}`))) {
    const key = JSON.stringify([change.owner, change.field, isHidden(change) || changeWords(change)]);
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(change);
  }
  const rows = [...groups]
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([, group]) => {
      const [first] = group as [Change];
      if (isHidden(first)) return [spaced(first.field), links ? "secret" : "secret: --secrets shows it", ""];
      const who =
        group.length > 4 ? counted(group.length, OWNER_WORDS[first.owner]) : listed(group.map(subjectWords));
      return [spaced(first.field), changeWords(first), who];
    });
  return [
    { kind: "list", items: differences },
    rows.length > 0
      ? { kind: "table", head: ["Field", "Change", "For"], rows }
      : { kind: "paragraph", lines: ["No stored value changes."] },
    { kind: "paragraph", lines: notes },
  ];
}
