// The calls that change nothing, which a visitor may make too.
import { type Block, rulebook } from "@fight/documents";
import { FIGHTERS } from "@fight/host";
import { loadBundle, spaced } from "@fight/lang";
import {
  actionsJson,
  allEvents,
  bookedMatch,
  boutWords,
  correctableFields,
  entryBlocks,
  entryStory,
  eventPage,
  eventsPage,
  findEvent,
  findSubject,
  historyTable,
  type League,
  lineUpWords,
  type Links,
  membersIn,
  profilePage,
  readyBouts,
  standingsPage,
} from "@fight/league";
import { Denial, hasRole } from "../access.ts";
import type { Calls, EventMatchView, Member } from "../protocol.ts";
import { Appeals } from "./appeals.ts";
import type { Context, Handlers } from "./context.ts";
import { freeSamples } from "./samples.ts";

const ENTRIES_ON_A_PAGE = 50;

export function linksOf(league: League): Links {
  const names = new Set(league.members().map(({ name }) => name));
  return {
    character: (name) => (names.has(name) ? `#/character/${encodeURIComponent(name)}` : undefined),
    event: (name) => `#/event/${encodeURIComponent(name)}`,
    entry: (number) => `#/entry/${number}`,
  };
}

/** Keeps what `make` gave for as long as `keyOf` stays the same. */
function remembering<Value>(
  keyOf: (league: League) => unknown,
  make: (league: League) => Value,
): (league: League) => Value {
  const kept = new WeakMap<League, { key: unknown; value: Value }>();
  return (league) => {
    const key = keyOf(league);
    if (kept.get(league)?.key !== key) kept.set(league, { key, value: make(league) });
    return kept.get(league)!.value;
  };
}

const rulebookOf = remembering(
  ({ store }) => store.latestRules,
  (league) => rulebook(loadBundle(league.rules.bundle), league.game.program),
);

const eventsOf = remembering(
  ({ store }) =>
    [
      store.latestEntry,
      ...store.openMatches().flatMap(({ event, id }) => (event === undefined ? [] : id)),
    ].join(),
  allEvents,
);

function eventMatches({ league, challenges }: Context, member: Member | undefined): EventMatchView[] {
  const own = league.members().flatMap(({ name, player }) => (player === member?.name ? name : []));
  return eventsOf(league)
    .filter(({ isOver }) => !isOver)
    .flatMap((event) => readyBouts(event).map((bout) => bookedMatch(event, bout)))
    .map((booked) => {
      const isMine = booked.sides.some((side) => side[FIGHTERS]!.some((name) => own.includes(name)));
      const { name: event, match } = booked.event;
      const challenge = challenges.calledFor(booked);
      return {
        event,
        match,
        title: lineUpWords(booked),
        sides: booked.sides,
        isMine,
        challenge,
        canCall: !challenge && (isMine || hasRole(member, "referee")),
      };
    });
}

function wholeNumber(key: string): number {
  if (/^[1-9]\d{0,8}$/.test(key)) return Number(key);
  throw new Denial(404, "There is no such page.");
}

async function page(
  { league, matches }: Context,
  { name, key }: Calls["page"]["input"],
  member: Member | undefined,
): Promise<Calls["page"]["output"]> {
  const links = linksOf(league);
  const title = (text: string): Block => ({ kind: "heading", level: 1, text });
  switch (name) {
    case "standings":
      return {
        blocks: [
          title("Standings"),
          ...standingsPage(league, { by: key, ratings: true, form: true, links }).blocks.slice(1),
        ],
      };
    case "league":
      return { blocks: profilePage(league, findSubject(league, "state", []), { links }).blocks };
    case "events":
      return { blocks: [title("Events"), ...eventsPage(league, { links }).blocks.slice(1)] };
    case "event":
      return { blocks: eventPage(league, findEvent(league, key ?? ""), { links, forPhones: true }).blocks };
    case "rulebook":
      return { blocks: rulebookOf(league) };
    case "history": {
      const last = league.store.latestEntry - (wholeNumber(key ?? "1") - 1) * ENTRIES_ON_A_PAGE;
      const entries = Array.from(
        { length: ENTRIES_ON_A_PAGE },
        (_, back) => league.store.entry(last - back) ?? [],
      ).flat();
      return {
        blocks: [title("History"), historyTable(league, entries.reverse(), { links })],
        hasMore: last > ENTRIES_ON_A_PAGE,
      };
    }
    case "character": {
      // A character's secret fields are for its player alone. An organiser may be about to fight it.
      const character = league.member(key ?? "");
      const subject = findSubject(league, "character", [character.name]);
      return {
        blocks: await profilePage(league, subject, { links, secrets: character.player === member?.name })
          .illustrated!(),
      };
    }
    case "entry": {
      const entry = league.store.entry(wholeNumber(key ?? ""));
      if (!entry) throw new Denial(404, "There is no such entry.");
      const isMatch = entry.kind === "match";
      const fighters = isMatch ? entry.sides.flatMap((side) => side[FIGHTERS] ?? []) : [];
      const match = isMatch && entry.outcome.result !== "abandoned" ? matches.replayOf(entry) : undefined;
      const overturn = isMatch ? league.store.overturnOf(entry.number) : undefined;
      const [story, appeal] = [
        entryStory(league, entry, links),
        overturn ? entryBlocks(league, overturn) : [],
      ];
      const ownAppeal = member && new Appeals(league).newsFor(member.name, entry.number);
      // The result that stands comes straight after the title and the date, ahead of the one that it replaced.
      return {
        blocks: story.toSpliced(2, 0, ...appeal),
        entry: { kind: entry.kind, fighters, match, ownAppeal },
      };
    }
  }
}

export const looking: Handlers<"home" | "page" | "game", Member | undefined> = {
  home: (context, _, member, turns) =>
    context.league.read(() => ({
      matches: context.matches.summaries(member, turns),
      challenges: context.challenges.views(member),
      eventMatches: eventMatches(context, member),
    })),
  page,
  game({ league, people }) {
    const { program } = league.game;
    const [limit, seats] = [league.matchLimit, league.store.openMatches().flatMap(membersIn)];
    return {
      variants: program.variants.flatMap(({ name, title }) =>
        program.chosenVariants.includes(name) ? [] : { name, title },
      ),
      endings: Array.from(program.endings.members.values(), ({ name, label }) => ({
        name,
        title: spaced(label),
      })),
      actions: actionsJson(program),
      roles: [...program.sides.roles.keys()],
      samples: freeSamples(league),
      hasCreate: !!program.create,
      characters: league.members().map(({ name, player, retired }) => ({
        name,
        player,
        retired,
        isBusy: seats.filter((each) => each === name).length >= limit,
      })),
      members: people.all().map(({ name }) => name),
      events: eventsOf(league).map((event) => ({
        name: event.name,
        format: event.record.plan.format,
        fighters: [...new Set(event.record.entrants.flatMap((side) => side[FIGHTERS] ?? []))],
        ready: readyBouts(event).map((bout) => ({
          match: bout.match!,
          title: boutWords(event, bout),
          sides: bookedMatch(event, bout).sides,
        })),
        isOver: event.isOver,
        isCancelled: event.record.isCancelled,
      })),
      fields: {
        character: correctableFields(league, "character"),
        side: correctableFields(league, "side"),
        player: correctableFields(league, "player"),
        state: correctableFields(league, "state"),
      },
      matchLimit: limit,
    };
  },
};
