// What passes between a community's site and its app in the browser. It holds only types, so the app can import it.
import type { Block } from "@fight/documents";
import type { BlankView, Command, Composed, Composing, Cursor, Result, SeatView, Vacancy } from "@fight/host";

/** Each can do all that the one before it can. */
export type Role = "player" | "referee" | "organiser";

export interface Member {
  readonly id: number;
  /** Also their name as a player in the league. */
  readonly name: string;
  readonly role: Role;
}

/** The names in each role, such as `{ fighters: ["Ada"], corner: ["Bo"] }`. */
export type Side = { readonly [role: string]: readonly string[] };

/** A match, or an action or a creation, that is under way. Its address in the app is #/match/ID. */
export interface MatchSummary {
  readonly id: string;
  /** An `outside` match is played in Discord or on a forum, and can only be watched here. */
  readonly kind: "league" | "friendly" | "action" | "creation" | "outside";
  /** Such as "Ada v Bo", or an action's title. */
  readonly title: string;
  readonly event?: string;
  readonly isMine: boolean;
}

export interface ChallengeView {
  readonly id: string;
  /** Only this member or a referee can start it. */
  readonly starter: string;
  /** The only member who can accept it, if it is not open to all. */
  readonly opponent?: string;
  readonly referee?: string;
  readonly event?: { readonly name: string; readonly match: number };
  /** Their titles. */
  readonly variants: readonly string[];
  readonly isFriendly: boolean;
  readonly isSlow: boolean;
  /** In seconds. */
  readonly timeLimit?: number;
  /** An onlooker has neither a side nor a role, and a bot has no member. */
  readonly places: readonly ({ readonly name: string; readonly member?: string } & Vacancy)[];
  /** The places that the viewer could take. */
  readonly vacancies: readonly { readonly label: string; readonly value: Vacancy }[];
  readonly can: Readonly<Record<"start" | "leave" | "cancel" | "referee" | "addBot", boolean>>;
}

export interface EventMatchView {
  readonly event: string;
  readonly match: number;
  readonly title: string;
  readonly sides: readonly Side[];
  readonly isMine: boolean;
  /** Whether the viewer can press Play on it, which is `event.call`. */
  readonly canCall: boolean;
  /** Set once it has been called. */
  readonly challenge?: string;
}

export interface LinkView {
  readonly id: string;
  readonly kind: "invitation" | "personal" | "organiser";
  /** Whom a personal link signs in. */
  readonly name?: string;
  /** In milliseconds since 1970. */
  readonly expires: number;
}

export interface Appeal {
  readonly id: string;
  readonly entry: number;
  readonly match: string;
  readonly by: string;
  readonly text: string;
}

export interface Remark {
  readonly by: string;
  readonly text: string;
}

/** What a change did, to show to whoever made it. */
type Shown = { readonly blocks: readonly Block[] };
type Done = Record<string, never>;
type Call<Input, Output = Shown> = { input: Input; output: Output };
type Why = { reason?: string };
type Terms = { variants?: readonly string[]; settings?: { readonly [name: string]: string } };
type Verdict = { result: "win" | "draw" | "no contest"; winner?: string; ending?: string };
type Pairs = readonly (readonly [string, string])[];

/**
 * Each is `POST /api/call/NAME` with its input as JSON. A refusal has a status from 400 up, and is `{ message }`:
 * 401 means "sign in". Links in blocks lead to #/character/NAME, #/event/NAME and #/entry/NUMBER.
 */
export interface Calls {
  // Anyone, even on a private site
  /** `title` is missing for a visitor to a private site. `timeLimit` is a live match's usual one, in seconds. */
  session: Call<Done, { title?: string; isPrivate: boolean; timeLimit?: number; me?: Member }>;
  /** A link is ADDRESS/#/link/TOKEN. Looking at it does not spend it. */
  "link.peek": Call<{ token: string }, LinkView & { title: string }>;
  /** Signs in. An invitation and an organiser's link need a name. */
  "link.use": Call<{ token: string; name?: string }, Member>;
  "sign-out": Call<Done, Done>;

  // Visitors
  home: Call<
    Done,
    {
      matches: readonly MatchSummary[];
      challenges: readonly ChallengeView[];
      eventMatches: readonly EventMatchView[];
    }
  >;
  /** `key` is a name, an entry's number, the history's page from 1, or what the standings are ranked by. */
  page: Call<
    {
      name: "standings" | "league" | "history" | "events" | "rulebook" | "event" | "character" | "entry";
      key?: string;
    },
    Shown & {
      hasMore?: boolean;
      entry?: { kind: string; fighters: readonly string[]; match?: string; ownAppeal?: string };
    }
  >;
  /** All that the app's forms offer. */
  game: Call<
    Done,
    {
      variants: readonly { name: string; title: string }[];
      endings: readonly { name: string; title: string }[];
      actions: readonly { name: string; title: string; by: "player" | "organiser" }[];
      roles: readonly string[];
      samples: readonly string[];
      hasCreate: boolean;
      characters: readonly { name: string; player: string; retired: boolean; isBusy: boolean }[];
      members: readonly string[];
      events: readonly {
        name: string;
        format: string;
        isOver: boolean;
        isCancelled: boolean;
        fighters: readonly string[];
        /** The matches that can be played now. */
        ready: readonly { match: number; title: string; sides: readonly Side[] }[];
      }[];
      /** The names of the fields that an organiser can correct. */
      fields: Record<Calls["correct"]["input"]["owner"], readonly string[]>;
      matchLimit: number;
    }
  >;

  // Players
  /** The link that signs in another of one's own devices. */
  "link.mine": Call<Done, LinkView & { url: string }>;
  /** Starts the game's own `create`. */
  "character.create": Call<{ name: string }, { match: string }>;
  /** The questions of a blank sheet, for a game with no `create`. With every answer right and `join`, it joins. */
  "character.form": Call<
    { name: string; answers: readonly string[]; join?: boolean },
    {
      blanks: readonly BlankView[];
      faults: readonly (readonly string[])[];
      problems: readonly string[];
      joined?: string;
    }
  >;
  /** A sheet as YAML or JSON. */
  "character.join": Call<{ sheet: string }, { joined: string }>;
  /** One's own, or for an organiser any. */
  "character.retire": Call<{ name: string } & Why>;
  /** An organiser's action takes no `as`. */
  "action.start": Call<{ name: string; as?: string }, { match: string }>;
  /** Gives up one's own action or creation. For a referee with no seat in it, it abandons a match too. */
  "match.cancel": Call<{ match: string }, Done>;
  /** With `bot`, a sample, it is a friendly against that. A slow match has no time limit unless one is given. */
  "challenge.new": Call<
    {
      as: string;
      opponent?: string;
      bot?: string;
      variants?: readonly string[];
      isFriendly?: boolean;
      isSlow?: boolean;
      timeLimit?: number;
    },
    { challenge: string }
  >;
  /** With `isBot`, the starter gives the place to a sample, which makes it a friendly. */
  "challenge.join": Call<{ id: string; name: string; isBot?: boolean } & Vacancy, Done>;
  "challenge.leave": Call<{ id: string }, Done>;
  "challenge.cancel": Call<{ id: string }, Done>;
  /** The match has the challenge's id. */
  "challenge.start": Call<{ id: string }, { match: string }>;
  /** Makes a challenge with its sides filled, which the other side then starts. */
  "event.call": Call<{ event: string; match: number; isSlow?: boolean }, { challenge: string }>;
  /** A word from the stands. It is no part of the match's record. */
  remark: Call<{ match: string; text: string }, Done>;
  "appeal.new": Call<{ entry: number; text: string }, Done>;

  // Referees
  "challenge.referee": Call<{ id: string }, Done>;

  // Organisers
  /** `unclaimed` are the league's players who have no member. */
  people: Call<
    Done,
    {
      members: readonly Member[];
      unclaimed: readonly string[];
      links: readonly LinkView[];
      appeals: readonly Appeal[];
    }
  >;
  /** An invitation or, with a member's or a player's name, a personal link. */
  "link.new": Call<{ name?: string }, LinkView & { url: string }>;
  "link.withdraw": Call<{ id: string }, Done>;
  "member.role": Call<{ id: number; role: Role }, Done>;
  "member.remove": Call<{ id: number }, Done>;
  "event.new": Call<
    {
      name: string;
      format: "knockout" | "double-knockout" | "round-robin" | "swiss" | "card";
      entrants: readonly Side[];
      seeding?: string;
      rounds?: number;
      draws?: "replay" | "seed";
      closing?: string;
    } & Terms
  >;
  "event.book": Call<{ event: string; sides: readonly Side[]; match?: number } & Terms & Why>;
  "event.unbook": Call<{ event: string; match: number } & Why>;
  "event.no-show": Call<{ event: string; who: readonly string[]; match?: number } & Why>;
  "event.withdraw": Call<{ event: string; who: string } & Why>;
  "event.reinstate": Call<{ event: string; who: string } & Why>;
  "event.substitute": Call<{ event: string; who: string; newcomer: Side } & Why>;
  "event.cancel": Call<{ event: string } & Why>;
  /** A result from elsewhere. */
  record: Call<{ sides: readonly Side[]; event?: string } & Verdict & Terms & Why>;
  /** It also closes any appeal against that entry. */
  overturn: Call<{ entry: number; reason: string; reopen?: boolean } & Verdict>;
  "appeal.dismiss": Call<{ id: string }, Done>;
  /** `names` is one character or player, a team's fighters, or empty for the league's own field. */
  correct: Call<{
    owner: "character" | "side" | "player" | "state";
    names: readonly string[];
    field: string;
    value: string;
    reason: string;
  }>;
  "character.rename": Call<{ name: string; to: string } & Why>;
  "character.transfer": Call<{ name: string; player: string } & Why>;
  "character.unretire": Call<{ name: string } & Why>;
  "match-limit": Call<{ matches: number }>;
  /** The first file is the game. Without `files`, the league's own are read again. Only `apply` changes anything. */
  upgrade: Call<
    {
      files?: readonly { path: string; text: string }[];
      apply?: boolean;
      drop?: readonly string[];
      rename?: Pairs;
      replace?: Pairs;
      fill?: Pairs;
    } & Why,
    Shown & { isSame: boolean }
  >;
  /** The league's export, to save as a file. */
  backup: Call<Done, { text: string }>;
}

/** Over the WebSocket at /api/socket. A socket watches one match at a time. */
export type ToSite =
  /** After a reconnection, the last view's cursor brings only what was missed. */
  | { readonly type: "watch"; readonly match: string; readonly cursor?: Cursor }
  | { readonly type: "unwatch" }
  /** `key` is the `boot` of the last hello, a colon and anything unique. A command sent again with its key counts once. */
  | { readonly type: "send"; readonly key: string; readonly promptId?: string; readonly command: Command }
  | { readonly type: "compose"; readonly key: string; readonly composing: Composing }
  /** The player has begun to react, so a brief offer waits for them. */
  | { readonly type: "hold" };

/** The socket closes with 4001 when its member is signed out or removed, or their role changes. */
export type FromSite =
  /** `now` is the site's clock, which deadlines are by. */
  | { readonly type: "hello"; readonly boot: string; readonly now: number }
  /** Unless `isWhole`, its events follow those of the last. */
  | {
      readonly type: "view";
      readonly match: string;
      readonly title: string;
      readonly view: SeatView;
      readonly isWhole: boolean;
      readonly canAct: boolean;
    }
  /** Answers `send` or `compose`. Any view that follows from it has come already. */
  | { readonly type: "reply"; readonly key: string; readonly result: Result | Composed }
  | { readonly type: "refusal"; readonly key?: string; readonly message: string }
  /** All of the latest remarks from the stands. */
  | { readonly type: "remarks"; readonly match: string; readonly remarks: readonly Remark[] }
  /** What the match did to the league, once that is recorded. */
  | { readonly type: "settled"; readonly match: string; readonly blocks: readonly Block[] }
  /** The ids of the matches and challenges that wait for this member. */
  | { readonly type: "turns"; readonly ids: readonly string[] }
  /** What `home`, `page` or `game` gave may be out of date. */
  | { readonly type: "changed" };
