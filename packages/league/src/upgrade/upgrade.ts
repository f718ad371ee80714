// New rules for a league under way. Nothing stored is lost unless the organiser says so.
import type { Owner, Program } from "@fight/lang";
import { type Game, isLasting, settleWorld, type Setup, SetupError } from "@fight/runtime";
import { requireUnused } from "../changes/guards.ts";
import { readTyped } from "../exchange/cells.ts";
import { LeagueError } from "../league-error.ts";
import type { League } from "../league.ts";
import type { EntryOf, Migration } from "../store/entries.ts";
import { cellAt, wholeWorld } from "../world/cast.ts";
import {
  type Change,
  changesBetween,
  type Holders,
  holdersIn,
  type Subject,
  subjectWords,
  fieldOf,
  valueIn,
  withChanges,
} from "../world/holders.ts";
import { migrated } from "../world/migrate.ts";
import { faultsAsNewcomer } from "../world/sheet-faults.ts";
import { FLAG_ADVICE, type UpgradeAdvice } from "./advice.ts";
import { differences } from "./differences.ts";
import { fieldNames, findField, partsOf, shortName } from "./field-names.ts";
import { migrationOf, type Pairs, type UpgradeRequest } from "./request.ts";

export interface UpgradePlan {
  /** What differs between the rules, in words. It is empty when they are the same. */
  readonly differences: readonly string[];
  readonly migration: Migration;
  readonly changes: readonly Change[];
  readonly notes: readonly string[];
  /** Whether the old rules or the new keep this field secret. */
  readonly isSecret: (cell: Subject & { field?: string }) => boolean;
}

/** A sentence for each stored field that the new rules lack, and what to do with it. */
function lostFields(old: Program, program: Program, holders: Holders, advice: UpgradeAdvice): string[] {
  const lost = [...holders.values()].flatMap((holder) =>
    [...holder.fields.keys()]
      .filter((name) => !isKeptBy(program, holder.owner, name))
      .map((name) => `${holder.owner}.${name}`),
  );
  return [...new Set(lost)].map((field) => {
    const name = shortName(field, fieldNames(old));
    return `The new rules do not keep ${name}, which the league has stored. ${advice.lost(name)}`;
  });
}

function isKeptBy(program: Program, owner: Owner, name: string): boolean {
  const field = program.holders[owner].fields.get(name);
  return !!field && isLasting(field);
}

function filled({ program }: Game, holders: Holders, fill: Pairs = []): Holders {
  const changes = fill.flatMap(([typed, value]) => {
    const [owner, field] = partsOf(findField(typed, fieldNames(program), "new"));
    const to = readTyped(value, program.holders[owner].fields.get(field)!.type);
    const lacking = [...holders.values()].filter(
      (holder) => holder.owner === owner && !holder.fields.has(field),
    );
    return lacking.map(({ names }) => ({ owner, names, field, to }));
  });
  return withChanges(holders, changes);
}

function misfits(
  setup: Setup,
  { faults }: SetupError,
  isHidden: UpgradePlan["isSecret"],
  advice: UpgradeAdvice,
): string[] {
  const lines = faults.map(({ path, message }) => {
    const cell = cellAt(setup, path);
    const missing = cell?.field === undefined && /^(\S+) is missing/.exec(message)?.[1];
    if (missing) return `The new sheet field ${missing} has no default. ${advice.missing(missing)}`;
    if (cell && isHidden(cell))
      return `The new rules refuse a value of the secret field ${cell.field}. ${advice.secret}`;
    return cell ? `${subjectWords(cell)}: ${message}` : `${message} ${advice.setting}`;
  });
  return [
    ...new Set(lines),
    ...(faults.some(({ path }) => cellAt(setup, path)?.field !== undefined) ? [advice.misfit] : []),
  ];
}

/** Changes nothing. Throws a `LeagueError` that lists all that stands in the way. */
export function planUpgrade(league: League, request: UpgradeRequest): UpgradePlan {
  return league.read(() => {
    const [old, { game, settings, advice = FLAG_ADVICE }] = [league.game.program, request];
    const snapshot = league.store.snapshot();
    const migration = migrationOf(old, request);
    const holders = filled(game, migrated(old, snapshot.holders, migration), request.fill);
    const setup = { ...wholeWorld(game.program, { ...snapshot, holders }), settings, today: league.today };
    const problems = lostFields(old, game.program, holders, advice);
    const isSecret: UpgradePlan["isSecret"] = ({ field = "", ...subject }) => {
      const former = migration.rename.find(
        ([from, to]) => to === field && partsOf(from)[0] === subject.owner,
      );
      const names = former ? [field, partsOf(former[0])[1]] : [field];
      return names.some((name) =>
        [old, game.program].some((program) => fieldOf(program, subject, name)?.secret),
      );
    };
    let after: Holders = new Map();
    try {
      after = holdersIn(game.program, settleWorld(game, setup));
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      problems.push(...misfits(setup, error, (cell) => !request.secrets && isSecret(cell), advice));
    }
    if (problems.length > 0)
      throw new LeagueError(
        ["The league cannot take the new rules yet, and is as it was.", ...problems].join("\n"),
      );
    const gone = [...snapshot.holders.values()].flatMap(({ owner, names, fields }) =>
      [...fields]
        .map(([field, from]) => ({ owner, names, field, from }))
        .filter((cell) => valueIn(after, cell) === undefined),
    );
    const changes = [...gone, ...changesBetween(snapshot.holders, after)];
    requireUnused(league, changes);
    const notes = newlyIllegal(league.game, league.setup(snapshot), game, setup);
    return {
      differences: differences(league.rules, old, request, migration),
      migration,
      changes,
      notes,
      isSecret,
    };
  });
}

/** Gives nothing when the rules are the same and nothing else was asked for. */
export function upgrade(
  league: League,
  request: UpgradeRequest,
): { plan: UpgradePlan; entry?: EntryOf<"upgrade"> } {
  return league.write(() => {
    const plan = planUpgrade(league, request);
    const { migration, changes, notes, differences } = plan;
    if (differences.length === 0 && changes.length === 0) return { plan };
    const { bundle, settings, source, game, reason } = request;
    league.store.addRules({ bundle, variants: game.program.chosenVariants, settings, source });
    return {
      plan,
      entry: league.record({
        kind: "upgrade",
        title: game.program.title,
        migration,
        changes,
        reason,
        ...(notes.length > 0 && { notes }),
      }),
    };
  });
}

/** Notes on characters whom the new rules would turn away. They stay, since `require` judges only new sheets. */
function newlyIllegal(oldGame: Game, oldSetup: Setup, game: Game, setup: Setup): string[] {
  return setup.characters.flatMap(({ name, retired }) => {
    const faults = retired ? [] : faultsAsNewcomer(game, setup, name);
    const known = faults.length > 0 ? faultsAsNewcomer(oldGame, oldSetup, name) : [];
    return faults
      .filter((fault) => !known.includes(fault))
      .map((fault) => `${name} could not join under the new rules: ${fault}`);
  });
}
