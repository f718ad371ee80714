// What the organiser asks of an upgrade, and the migration that it comes to.
import type { Program } from "@fight/lang";
import { findByName, type Game, suggestion } from "@fight/runtime";
import { LeagueError } from "../league-error.ts";
import type { LeagueRules, Migration } from "../store/entries.ts";
import type { UpgradeAdvice } from "./advice.ts";
import { afterRenames, fieldNames, findField, partsOf } from "./field-names.ts";

export type Pairs = readonly (readonly [string, string])[];

/** A field is `xp` or, where that is not clear, `character.xp`, `team.xp`, `player.xp` or `league.xp`. */
export interface UpgradeRequest extends Omit<LeagueRules, "variants"> {
  /** The bundle with the league's variants. */
  readonly game: Game;
  /** Fields whose stored values go. One that the new rules also have starts again. */
  readonly drop?: readonly string[];
  readonly rename?: Pairs;
  /** Members of a kind, and those that take their place. */
  readonly replace?: Pairs;
  /** A value for each new field, which everyone gets in place of its default. */
  readonly fill?: Pairs;
  readonly reason?: string;
  /** Lets a refusal quote the values of secret fields. */
  readonly secrets?: boolean;
  /** Without it, a refusal names the flags of `league upgrade`. */
  readonly advice?: UpgradeAdvice;
}

function findMember({ kinds }: Program, typed: string, rules: "present" | "new"): string {
  const members = [...kinds.values()].flatMap((kind) => [...kind.members.values()]);
  const found = findByName(members, typed, ({ name, label }) => [name, label]);
  if (found) return found.name;
  const names = members.map(({ name }) => name);
  throw new LeagueError(
    `No kind of the ${rules} rules has a member called ${typed}. ${suggestion(typed, names)}`,
  );
}

export function migrationOf(
  old: Program,
  { game: { program }, drop = [], rename = [], replace = [] }: UpgradeRequest,
): Migration {
  const [before, after] = [fieldNames(old), fieldNames(program)];
  const migration: Migration = {
    drop: drop.map((typed) => findField(typed, before, "present")),
    rename: rename.map(([from, to]) => {
      const field = findField(from, before, "present");
      const ofOwner = after.filter((each) => partsOf(each)[0] === partsOf(field)[0]);
      return [field, partsOf(findField(to, ofOwner, "new"))[1]];
    }),
    replace: replace.map(([from, to]) => [findMember(old, from, "present"), findMember(program, to, "new")]),
  };
  const staying = before.filter((field) => !migration.drop.includes(field));
  const targets = afterRenames(staying, migration);
  const twice = targets.find((field, position) => targets.indexOf(field) !== position);
  if (twice) throw new LeagueError(`Two fields would both become ${partsOf(twice)[1]}. Drop one of them.`);
  return migration;
}
