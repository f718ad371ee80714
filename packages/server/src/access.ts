// Who may make each call, and what it may hold. Nothing reaches the league that has not passed this table.
import { limits } from "@fight/lang";
import * as v from "valibot";
import type { Calls, Member, Role, ToSite } from "./protocol.ts";

export type CallName = keyof Calls;

/** A visitor is anyone who is not signed in. On a private site they may do only what `anyone` may. */
export type Audience = "anyone" | "visitor" | Role;

const RANKS = { player: 1, referee: 2, organiser: 3 };

export const hasRole = (member: Member | undefined, role: Role): boolean =>
  !!member && RANKS[member.role] >= RANKS[role];

/** A refusal that has an HTTP status. Its message is for the user. */
export class Denial extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super(message);
  }
}

export function requireAudience(audience: Audience, member: Member | undefined, isPrivate: boolean): void {
  if (audience === "anyone" || (audience === "visitor" && (member || !isPrivate))) return;
  if (!member) throw new Denial(401, "Sign in first, with a link from the organiser.");
  if (!hasRole(member, audience as Role))
    throw new Denial(403, `Only ${audience === "organiser" ? "an organiser" : "a referee"} can do that.`);
}

export const SESSION_MS = 365 * 86_400_000;

/** Much longer than this, a timer of Node's would fire at once. In seconds. */
export const LONGEST_LIMIT = 21 * 24 * 3600;

const textUpTo = (most: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(most));
const upTo = <Item extends v.GenericSchema>(
  most: number,
  item: Item,
): v.GenericSchema<unknown, v.InferOutput<Item>[]> => v.pipe(v.array(item), v.maxLength(most));
const wholeFrom = (least: number, most = 1e9): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
// Destructuring `v` would make the bundler keep all of the library, which every command then loads.
const [maybe, shape] = [v.optional, v.strictObject];

const name = textUpTo(200);
const names = upTo(128, name);
const line = textUpTo(limits.typedLine);
const sentence = v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(500));
const id = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));
const number = wholeFrom(1);
const flag = maybe(v.boolean());
const side = v.record(name, names);
const sides = upTo(128, side);
const pairs = maybe(upTo(200, v.tuple([name, line])));
const why = { reason: maybe(textUpTo(500)) };
const terms = { variants: maybe(names), settings: maybe(v.record(name, line)) };
const verdict = {
  result: v.picklist(["win", "draw", "no contest"]),
  winner: maybe(name),
  ending: maybe(name),
};
const event = { event: name, ...why };

const call = <Entries extends v.ObjectEntries>(
  audience: Audience,
  entries: Entries,
): { audience: Audience; schema: v.StrictObjectSchema<Entries, undefined> } => ({
  audience,
  schema: shape(entries),
});

export const CALLS = {
  session: call("anyone", {}),
  "link.peek": call("anyone", { token: name }),
  "link.use": call("anyone", { token: name, name: maybe(name) }),
  "sign-out": call("anyone", {}),

  home: call("visitor", {}),
  page: call("visitor", {
    name: v.picklist(["standings", "league", "history", "events", "rulebook", "event", "character", "entry"]),
    key: maybe(name),
  }),
  game: call("visitor", {}),

  "link.mine": call("player", {}),
  "character.create": call("player", { name }),
  "character.form": call("player", { name, answers: upTo(500, line), join: flag }),
  "character.join": call("player", { sheet: textUpTo(60_000) }),
  "character.retire": call("player", { name, ...why }),
  "action.start": call("player", { name, as: maybe(name) }),
  "match.cancel": call("player", { match: id }),
  "challenge.new": call("player", {
    as: name,
    opponent: maybe(name),
    bot: maybe(name),
    variants: maybe(names),
    isFriendly: flag,
    isSlow: flag,
    timeLimit: maybe(wholeFrom(1, LONGEST_LIMIT)),
  }),
  "challenge.join": call("player", {
    id,
    name,
    isBot: flag,
    side: maybe(wholeFrom(0, 1000)),
    role: maybe(name),
  }),
  "challenge.leave": call("player", { id }),
  "challenge.cancel": call("player", { id }),
  "challenge.start": call("player", { id }),
  "event.call": call("player", { event: name, match: number, isSlow: flag }),
  remark: call("player", { match: id, text: sentence }),
  "appeal.new": call("player", { entry: number, text: sentence }),

  "challenge.referee": call("referee", { id }),

  people: call("organiser", {}),
  "link.new": call("organiser", { name: maybe(name) }),
  "link.withdraw": call("organiser", { id }),
  "member.role": call("organiser", { id: number, role: v.picklist(["player", "referee", "organiser"]) }),
  "member.remove": call("organiser", { id: number }),
  "event.new": call("organiser", {
    name,
    format: v.picklist(["knockout", "double-knockout", "round-robin", "swiss", "card"]),
    entrants: sides,
    seeding: maybe(name),
    rounds: maybe(number),
    draws: maybe(v.picklist(["replay", "seed"])),
    closing: maybe(name),
    ...terms,
  }),
  "event.book": call("organiser", { ...event, sides, match: maybe(number), ...terms }),
  "event.unbook": call("organiser", { ...event, match: number }),
  "event.no-show": call("organiser", { ...event, who: names, match: maybe(number) }),
  "event.withdraw": call("organiser", { ...event, who: name }),
  "event.reinstate": call("organiser", { ...event, who: name }),
  "event.substitute": call("organiser", { ...event, who: name, newcomer: side }),
  "event.cancel": call("organiser", event),
  record: call("organiser", { sides, event: maybe(name), ...verdict, ...terms, ...why }),
  overturn: call("organiser", { entry: number, reason: sentence, reopen: flag, ...verdict }),
  "appeal.dismiss": call("organiser", { id }),
  correct: call("organiser", {
    owner: v.picklist(["character", "side", "player", "state"]),
    names,
    field: name,
    value: line,
    reason: sentence,
  }),
  "character.rename": call("organiser", { name, to: name, ...why }),
  "character.transfer": call("organiser", { name, player: name, ...why }),
  "character.unretire": call("organiser", { name, ...why }),
  "match-limit": call("organiser", { matches: wholeFrom(1, 100) }),
  upgrade: call("organiser", {
    files: maybe(v.pipe(upTo(500, shape({ path: name, text: v.string() })), v.nonEmpty())),
    apply: flag,
    drop: maybe(names),
    rename: pairs,
    replace: pairs,
    fill: pairs,
    ...why,
  }),
  backup: call("organiser", {}),
} satisfies {
  [Name in CallName]: { audience: Audience; schema: v.GenericSchema<unknown, Calls[Name]["input"]> };
};

/** No answer is nested as deep as this, and the engine reads values by recursion. */
const DEEPEST = 32;
const isShallow = (each: unknown, depth = 0): boolean =>
  typeof each !== "object" ||
  each === null ||
  (depth < DEEPEST && Object.values(each).every((part) => isShallow(part, depth + 1)));
const data = v.custom((each) => each !== undefined && isShallow(each));
const fields = v.custom(
  (each) => typeof each === "object" && each !== null && !Array.isArray(each) && isShallow(each),
);

const order = (types: string[], entries: v.ObjectEntries): v.VariantOptions<"type">[number] =>
  shape({ type: v.picklist(types), seat: maybe(name), ...entries });

/** The site rolls all dice itself, so it takes neither dice nor whole forum posts. */
const command = v.variant("type", [
  order(["line", "say", "roll", "word"], { text: line }),
  order(["words"], { text: line, prose: maybe(line), pick: maybe(wholeFrom(0, 100)), isLiteral: flag }),
  order(["answer"], { value: data, prose: maybe(line) }),
  order(["form"], { draft: shape({ fields, isTyped: flag }), text: maybe(line) }),
  order(["ready"], { text: line, pick: maybe(wholeFrom(0, 100)) }),
  order(["continue", "withdraw", "undo", "abandon", "see", "timeup"], {}),
  order(["forfeit"], { loser: maybe(name), winner: maybe(name) }),
  order(["set"], { target: name, value: data, operator: maybe(v.picklist(["+=", "-="])) }),
  order(["bring"], { name, side: name, role: maybe(name) }),
  order(["remove"], { name }),
  order(["bot"], { name: maybe(name) }),
]);

/** `cost` is how much of a sender's allowance each message uses up. Whose seat is whose is the match's own business. */
export const MESSAGES = {
  watch: { ...call("visitor", { match: id, cursor: maybe(v.tuple([wholeFrom(0), wholeFrom(0)])) }), cost: 5 },
  unwatch: { ...call("visitor", {}), cost: 1 },
  send: { ...call("player", { key: name, promptId: maybe(name), command }), cost: 1 },
  compose: {
    ...call("player", { key: name, composing: shape({ seat: name, text: line, picked: fields }) }),
    cost: 1,
  },
  hold: { ...call("player", {}), cost: 1 },
} satisfies Record<ToSite["type"], object>;

export function checked<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
  const { output, issues } = v.safeParse(schema, input, { abortEarly: true });
  if (!issues) return output as Output;
  const place = v.getDotPath(issues[0])?.slice(0, 80);
  throw new Denial(
    400,
    place
      ? `"${place}" is missing, too long, or not what this request takes.`
      : "This is not a request that the site takes.",
  );
}
