// The sheets that a player could hand in. Choosing one is the first move of a plan.
import { type Field, type Kind, present, spaced } from "@fight/lang";
import {
  type CharacterData,
  checkSheet,
  type Fields,
  type Game,
  membersOf,
  sampleData,
  type Setup,
} from "@fight/runtime";
import type { Chance } from "../chance.ts";
import { distinct, keyOf } from "../plans/plan.ts";
import { createdCharacters } from "./created.ts";
import { hasTrait, inOrder, kindOf, type NamedTrait, statsOf, withStat } from "./sheets.ts";

const MOST_SHEETS = 400;
const TRIES = 4_000;

export class Builds {
  /** Legal sheets for the first fighter, beginning with its own. */
  readonly sheets: Fields[];
  /** Where they came from. `create` is used when the `require` lines leave most of a sheet free. */
  readonly source: "require" | "create" | "own";
  /** Numbers that nothing limits, and that are therefore left as they are. */
  readonly unlimited: string[] = [];
  private readonly fields: Field[];
  private readonly verdicts = new Map<string, boolean>();

  constructor(
    private readonly game: Game,
    private readonly setup: Setup,
    private readonly first: CharacterData,
    chance: Chance,
    isSearched: boolean,
  ) {
    const onSheet = [...game.program.holders.character.fields.values()].filter(
      ({ storage }) => storage === "sheet",
    );
    this.fields = onSheet.filter(
      ({ type }) => !["text", "character", "side", "player"].includes(present(type).kind),
    );
    const own = this.sheetOf(first);
    const isFree = (field: Field): boolean =>
      Array.from({ length: 12 }, () => this.changed(own, field, chance)).every((sheet) =>
        this.isLegal(sheet),
      );
    const isCreated =
      isSearched && !!game.program.create && this.fields.filter(isFree).length > this.fields.length / 2;
    for (const { path, value } of statsOf(own))
      if (this.isLegal(withStat(own, path, value + 1_000_000))) this.unlimited.push(path.join("."));
    this.sheets = !isSearched
      ? [own]
      : isCreated
        ? distinct([
            own,
            ...createdCharacters(game, setup, first.name, chance)
              .map((each) => this.sheetOf(each))
              .filter((sheet) => this.isLegal(sheet)),
          ])
        : this.walked(own, chance);
    this.source = this.sheets.length === 1 ? "own" : isCreated ? "create" : "require";
  }

  /** The fields that are searched, with their defaults filled in. */
  sheetOf(character: CharacterData): Fields {
    const checked = this.checked(character);
    const { fields } = "character" in checked ? checked.character : character;
    return Object.fromEntries(
      this.fields.flatMap(({ name }) => (name in fields ? [[name, inOrder(fields[name]!)]] : [])),
    );
  }

  private checked(character: CharacterData): ReturnType<typeof checkSheet> {
    const others = this.setup.characters.filter(({ name }) => name !== character.name);
    return checkSheet(this.game, character, { ...this.setup, characters: others });
  }

  isLegal(sheet: Fields, { fields, ...character } = this.first): boolean {
    const key = keyOf([character.name, sheet]);
    if (!this.verdicts.has(key))
      this.verdicts.set(key, "character" in this.checked({ ...character, fields: { ...fields, ...sheet } }));
    return this.verdicts.get(key)!;
  }

  /** Another legal sheet for that character, usually much like this one. */
  near(sheet: Fields, character: CharacterData, chance: Chance): Fields | undefined {
    for (let tries = 0; tries < 20; tries++) {
      const next =
        this.source === "create" || chance.often(0.15)
          ? chance.oneOf(this.sheets)!
          : this.step(sheet, chance);
      if (keyOf(next) !== keyOf(sheet) && this.isLegal(next, character)) return next;
    }
    return undefined;
  }

  private walked(own: Fields, chance: Chance): Fields[] {
    const samples = [...this.game.program.samples.values()].map((sample) =>
      this.sheetOf(sampleData(this.game, sample)),
    );
    const limited = (sheet: Fields): Fields =>
      statsOf(own).reduce(
        (each, { path, value }) =>
          this.unlimited.includes(path.join(".")) ? withStat(each, path, value) : each,
        sheet,
      );
    const sheets = distinct([own, ...samples.map(limited).filter((sheet) => this.isLegal(sheet))]);
    const seen = new Set(sheets.map(keyOf));
    for (
      let tries = this.fields.length > 0 ? 0 : TRIES;
      tries < TRIES && sheets.length < MOST_SHEETS;
      tries++
    ) {
      const next = this.step(chance.oneOf(sheets)!, chance);
      if (!seen.has(keyOf(next)) && this.isLegal(next)) sheets.push(next);
      seen.add(keyOf(next));
    }
    return sheets;
  }

  /** A limit on points allows no change of one number alone, so most steps move points between two. */
  private step(sheet: Fields, chance: Chance): Fields {
    const stats = statsOf(sheet).filter(({ path }) => !this.unlimited.includes(path.join(".")));
    const [from, to] = chance.shuffled(stats);
    if (from && to && chance.often(stats.length / (stats.length + this.fields.length / 2))) {
      const amount = chance.often(0.2)
        ? from.value - chance.below(2)
        : 1 + Math.floor(chance.fraction() ** 2 * from.value);
      return withStat(withStat(sheet, from.path, from.value - amount), to.path, to.value + amount);
    }
    const fields = this.fields.filter(({ name }) => !this.unlimited.includes(name));
    const next = fields.length > 0 ? this.changed(sheet, chance.oneOf(fields)!, chance) : sheet;
    return chance.often(0.25) ? this.step(next, chance) : next;
  }

  private changed(sheet: Fields, { name, type: whole }: Field, chance: Chance): Fields {
    const [type, kind, old] = [present(whole), kindOf(whole), sheet[name]];
    if (type.kind === "boolean") return { ...sheet, [name]: !old };
    if (kind && type.kind === "member")
      return this.refitted({ ...sheet, [name]: chance.oneOf(membersOf(kind))!.name }, name, chance);
    if (kind && type.kind === "list" && present(type.item).kind === "member") {
      const items = chance.shuffled((old ?? []) as string[]);
      const sort = chance.below(4);
      const added = sort === 0 ? [] : [this.itemFor(sheet, kind, chance)];
      return { ...sheet, [name]: [...items.slice(sort === 1 ? 0 : 1), ...added].sort() };
    }
    const stat = chance.oneOf(statsOf(old ?? null, [name]));
    if (!stat) return sheet;
    const amount = 1 + Math.floor(chance.fraction() ** 2 * Math.max(4, Math.abs(stat.value)));
    const { min = -Infinity, max = Infinity } = (type.kind === "number" && type.range) || {};
    return withStat(
      sheet,
      stat.path,
      Math.max(min, Math.min(max, stat.value + (chance.often(0.5) ? amount : -amount))),
    );
  }

  /** A list's items often belong to a class that a column of their kind names. Those of the sheet's own class are preferred. */
  private itemFor(sheet: Fields, kind: Kind, chance: Chance): string {
    const fits = ({ index }: { index: number }): boolean =>
      [...kind.columns.values()].every(({ type, constants }) => {
        const field = this.fields.find(
          (each) => each.type.kind === "member" && each.type.of === kindOf(type),
        );
        const cell = constants?.[index];
        return (
          !field || typeof cell !== "number" || membersOf(kindOf(type)!)[cell]!.name === sheet[field.name]
        );
      });
    const fitting = chance.often(0.9) ? membersOf(kind).filter(fits) : [];
    return (chance.oneOf(fitting) ?? chance.oneOf(membersOf(kind))!).name;
  }

  /** After a change of class, the lists that may depend on it are drawn again. */
  private refitted(sheet: Fields, changed: string, chance: Chance): Fields {
    if (this.isLegal(sheet)) return sheet;
    const lists = this.fields.flatMap(({ name, type }) => {
      const [kind, items] = [kindOf(type), sheet[name]];
      return kind && Array.isArray(items) && name !== changed
        ? [[name, items.map(() => this.itemFor(sheet, kind, chance)).sort()]]
        : [];
    });
    return { ...sheet, ...(Object.fromEntries(lists) as Fields) };
  }

  /** Each that some sheets have and some do not. */
  traits(): NamedTrait[] {
    return this.fields.flatMap(({ name: field, type }) => {
      const kind = kindOf(type);
      return (kind ? membersOf(kind) : [])
        .map(({ name, label }) => ({
          field,
          member: name,
          label: `${spaced(field)}: ${label}`,
          words: present(type).kind === "member" ? `the ${spaced(field)} ${label}` : label,
          isClass: present(type).kind === "member",
        }))
        .filter((trait) => new Set(this.sheets.map((sheet) => hasTrait(sheet, trait))).size === 2);
    });
  }
}
