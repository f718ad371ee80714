// The parts of a sheet that a build is made of.
import { type Kind, present, type Type } from "@fight/lang";
import { type Data, type Fields, isFields } from "@fight/runtime";

/** One member in one field of a sheet, such as a class or an ability. */
export interface Trait {
  readonly field: string;
  readonly member: string;
}

/** A number on a sheet, and the keys that lead to it. */
export interface Stat {
  readonly path: readonly string[];
  readonly value: number;
}

export interface NamedTrait extends Trait {
  /** Such as "class: rogue" for a table, and "the class rogue" for a sentence. */
  readonly label: string;
  readonly words: string;
  /** A field that holds one member is a class, and the others hold items. */
  readonly isClass: boolean;
}

export function hasTrait(sheet: Fields, { field, member }: Trait): boolean {
  return [sheet[field]].flat().includes(member);
}

export function statsOf(data: Data, path: readonly string[] = []): Stat[] {
  if (typeof data === "number") return [{ path, value: data }];
  return isFields(data) ? Object.entries(data).flatMap(([key, part]) => statsOf(part, [...path, key])) : [];
}

export function withStat(data: Fields, [key, ...rest]: readonly string[], value: number): Fields {
  return { ...data, [key!]: rest.length > 0 ? withStat(data[key!] as Fields, rest, value) : value };
}

/** The same items in another order are taken to be the same build. */
export function inOrder(data: Data): Data {
  return Array.isArray(data) && data.every((item) => typeof item === "string") ? data.toSorted() : data;
}

export function kindOf(whole: Type): Kind | undefined {
  const type = present(whole);
  return type.kind === "member" ? type.of : type.kind === "list" ? kindOf(type.item) : undefined;
}
