// The calls that only an organiser makes.
import { refuse } from "@fight/host";
import { checkProgram, type Diagnostic, hasErrors, positionOf, tidy } from "@fight/lang";
import {
  bookMatch,
  bringBack,
  cancelEvent,
  correct,
  entryBlocks,
  eventPage,
  exportLeague,
  findEvent,
  type JournalEntry,
  type League,
  markNoShow,
  openEvent,
  overturn,
  planUpgrade,
  recordResult,
  reinstateEntrant,
  rename,
  setMatchLimit,
  substituteEntrant,
  transfer,
  unbookMatch,
  upgrade,
  type UpgradeAdvice,
  upgradeBlocks,
  withdrawEntrant,
} from "@fight/league";
import { lower } from "@fight/runtime";
import type { CallName } from "../access.ts";
import type { Calls, Member } from "../protocol.ts";
import { Appeals } from "./appeals.ts";
import type { Context, Handlers } from "./context.ts";
import { linksOf, type looking } from "./looking.ts";
import { type playing, signed } from "./playing.ts";

/** A handler that makes one entry, and shows it. It is given its input with the reason signed. */
function entering<Input extends { reason?: string } | object>(
  make: (league: League, input: Input, context: Context) => JournalEntry,
) {
  return (context: Context, input: Input, member: Member) => {
    const reason = "reason" in input ? signed(input.reason, member) : undefined;
    return { blocks: entryBlocks(context.league, make(context.league, { ...input, reason }, context)) };
  };
}

/** It names the boxes of the page that changes the rules. */
const FORM_ADVICE: UpgradeAdvice = {
  lost: (field) =>
    `To move it, write "${field} = its new name" under Rename. To let it go, write "${field}" under Drop.`,
  missing: (field) => `To give everyone one, write "${field} = a value" under Fill.`,
  secret: "The site does not show which.",
  setting:
    "Only `fight league upgrade --unset NAME`, at the site's terminal, forgets a setting of the league.",
  misfit: "Correct each value first, or use Replace for a member of a kind, or Drop to start a field afresh.",
};

/** A terminal's excerpt, with its marks under the line, would not line up on a phone. */
function errorWords({ span, message, hint = "" }: Diagnostic): string {
  return `${span.file.path}, line ${positionOf(span.file, span.start).line}: ${message} ${hint}`.trim();
}

function upgradeRules(
  { league, readRules }: Context,
  { files, apply, reason, ...migration }: Calls["upgrade"]["input"],
  member: Member,
): Calls["upgrade"]["output"] {
  const rules = readRules(league, files);
  const { variants, settings, source } = league.rules;
  const { program, diagnostics } = checkProgram(rules, variants, { examples: false });
  const all = tidy(rules, [...rules.diagnostics, ...diagnostics]);
  if (hasErrors(all))
    refuse(
      [
        "These rules have errors.",
        ...all
          .filter(({ severity }) => severity === "error")
          .slice(0, 5)
          .map(errorWords),
      ].join("\n"),
    );
  const lost = variants.find((name) => !program.variants.some((each) => each.name === name));
  if (lost !== undefined) refuse(`The league plays with the variant ${lost}, which these rules lack.`);
  const request = {
    ...migration,
    bundle: rules.bundle,
    game: lower(program),
    settings,
    source,
    advice: FORM_ADVICE,
    reason: signed(reason, member),
  };
  const plan = apply ? upgrade(league, request).plan : planUpgrade(league, request);
  return {
    blocks: upgradeBlocks(plan, { links: linksOf(league) }),
    isSame: plan.differences.length + plan.changes.length === 0,
  };
}

type Names = Exclude<
  CallName,
  keyof typeof looking | keyof typeof playing | "session" | "link.peek" | "link.use" | "sign-out"
>;

export const organising: Handlers<Names> = {
  people: (context) => {
    const { people } = context;
    return {
      members: people.all(),
      unclaimed: people.unclaimed(),
      links: people.openLinks(),
      appeals: new Appeals(context.league).waiting,
    };
  },
  "link.new": ({ people }, { name }, member) =>
    name === undefined ? people.makeLink("invitation", member) : people.personalLink(member, name),
  "link.withdraw"({ people }, { id }) {
    people.withdraw(id);
    return {};
  },
  "member.role"({ people, notify }, { id, role }) {
    people.setRole(id, role);
    notify({ notice: "members" });
    return {};
  },
  "member.remove"({ league, people, challenges, notify }, { id }) {
    league.write(() => {
      challenges.dropMember(people.byId(id) ?? refuse("There is no such member."));
      people.remove(id);
    });
    notify({ notice: "members" });
    return {};
  },

  async "event.new"({ league }, request) {
    const { event } = await openEvent(league, request);
    return { blocks: eventPage(league, findEvent(league, event), { links: linksOf(league) }).blocks };
  },
  "event.book": entering((league, { event, ...booking }) => bookMatch(league, event, booking)),
  "event.unbook": entering((league, { event, match, reason }) => unbookMatch(league, event, match, reason)),
  "event.no-show": entering((league, { event, who, match, reason }) =>
    markNoShow(league, event, who, match, reason),
  ),
  "event.withdraw": entering((league, { event, who, reason }) => withdrawEntrant(league, event, who, reason)),
  "event.reinstate": entering((league, { event, who, reason }) =>
    reinstateEntrant(league, event, who, reason),
  ),
  "event.substitute": entering((league, { event, who, newcomer, reason }) =>
    substituteEntrant(league, event, who, newcomer, reason),
  ),
  "event.cancel": entering((league, { event, reason }) => cancelEvent(league, event, reason)),

  record: entering((league, { event, ...result }) =>
    recordResult(league, { ...result, event: event === undefined ? undefined : { name: event } }),
  ),
  overturn: entering((league, { entry, ...appeal }) =>
    league.write(() => {
      new Appeals(league).close(entry);
      return overturn(league, { ...appeal, match: entry });
    }),
  ),
  "appeal.dismiss"({ league }, { id }) {
    new Appeals(league).dismiss(id);
    return {};
  },
  correct: entering((league, { owner, names, field, value, reason }) =>
    owner !== "state" && names.length === 0
      ? refuse("Say whose field it is.")
      : correct(league, { owner, names }, field, value, reason),
  ),

  "character.rename": entering((league, { name, to, reason }) =>
    rename(league, "character", name, to, reason),
  ),
  "character.transfer": entering((league, { name, player, reason }, { people }) =>
    transfer(league, name, people.called(player)?.name ?? player, reason),
  ),
  "character.unretire": entering((league, { name, reason }) => bringBack(league, name, reason)),
  "match-limit": entering((league, { matches }) => setMatchLimit(league, matches)),
  upgrade: upgradeRules,
  backup: ({ league }) => ({ text: exportLeague(league) }),
};
