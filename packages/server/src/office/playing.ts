// The calls that players and referees make.
import { readSheet, refuse, sheetFaultLines, SheetForm } from "@fight/host";
import { beginAction, beginCreation, entryBlocks, findAction, joinLeague, retire } from "@fight/league";
import { hasRole, requireAudience } from "../access.ts";
import type { Calls, Member } from "../protocol.ts";
import { Appeals } from "./appeals.ts";
import type { Context, Handlers } from "./context.ts";
import { newId } from "./people.ts";

/** The history says who gave each reason, since a site can have several organisers. */
export const signed = (reason: string | undefined, { name }: Member): string | undefined =>
  reason?.trim() ? `${reason.trim()} (${name})` : undefined;

/** Where the game has a `create`, a ready-made sheet would get round its dice and its prices. */
function requireNoCreate({ league }: Context, member: Member): void {
  if (league.game.program.create && !hasRole(member, "organiser"))
    refuse("In this game a character is made step by step, and not from a sheet.");
}

function fillForm(
  context: Context,
  { name, answers, join }: Calls["character.form"]["input"],
  member: Member,
): Calls["character.form"]["output"] {
  const { league } = context;
  // The blanks can be shown before a name has been thought of.
  const draft = join
    ? beginCreation(league, name, member.name).setup.characters.at(-1)!
    : { name: name.trim() || "Your character", player: member.name };
  const form = new SheetForm(league.game, draft, league.setup());
  const positions = Array.from({ length: form.length }, (_, position) => position);
  const blanks = positions.map((position) => form.blank(position));
  const faults = positions.map((position) =>
    join || answers[position] ? form.give(position, answers[position]?.trim() ?? "") : [],
  );
  const checked = join && faults.flat().length === 0 ? form.check() : { faults: [] };
  if ("faults" in checked) return { blanks, faults, problems: checked.faults.map(({ message }) => message) };
  requireNoCreate(context, member);
  joinLeague(league, { ...checked.character, player: member.name }, { fromPlayer: true });
  return { blanks, faults, problems: [], joined: draft.name };
}

/** For a handler that has nothing to give back. */
const done: (work: void) => Record<string, never> = () => ({});

type Names =
  | Extract<keyof Calls, `challenge.${string}`>
  | "character.create"
  | "character.form"
  | "character.join"
  | "character.retire"
  | "action.start"
  | "match.cancel"
  | "event.call"
  | "remark"
  | "appeal.new"
  | "link.mine";

export const playing: Handlers<Names> = {
  "link.mine": ({ people }, _, member) => people.makeLink("personal", member, member.name),

  "character.create"({ league, matches }, { name }, member) {
    if (!league.game.program.create) refuse("In this game a character is made by filling in its sheet.");
    return { match: matches.beginProcedure(beginCreation(league, name, member.name), member) };
  },
  "character.form": fillForm,
  async "character.join"(context, { sheet }, member) {
    const { league } = context;
    requireNoCreate(context, member);
    const world = league.setup();
    // Whatever the sheet says, its player is whoever sends it, so who has which characters is judged on joining.
    const read = await readSheet(league.game, sheet, {
      ...world,
      characters: world.characters.map((each) => ({ ...each, player: undefined })),
    });
    if ("faults" in read) refuse(sheetFaultLines("The sheet", read.faults).join("\n"));
    const entry = joinLeague(league, { ...read.character, player: member.name }, { fromPlayer: true });
    return { joined: entry.characters[0]!.name };
  },
  "character.retire"({ league }, { name, reason }, member) {
    if (league.member(name).player !== member.name) requireAudience("organiser", member, true);
    return { blocks: entryBlocks(league, retire(league, name, signed(reason, member))) };
  },

  "action.start"({ league, matches }, { name, as }, member) {
    if (findAction(league, name).by === "organiser") requireAudience("organiser", member, true);
    else if (as !== undefined && league.member(as).player !== member.name)
      refuse(`${as} is not one of your characters.`, "not-yours");
    return { match: matches.beginProcedure(beginAction(league, name, as), member) };
  },
  "match.cancel": ({ matches }, { match }, member) => done(matches.cancel(match, member)),

  "challenge.new": ({ challenges }, wanted, member) => ({ challenge: challenges.post(member, wanted) }),
  "challenge.join": ({ challenges }, wanted, member) => done(challenges.join(member, wanted)),
  "challenge.leave": ({ challenges }, { id }, member) => done(challenges.leave(member, id)),
  "challenge.cancel": ({ challenges }, { id }, member) => done(challenges.cancel(member, id)),
  "challenge.referee": ({ challenges }, { id }, member) => done(challenges.referee(member, id)),
  "challenge.start"({ challenges }, { id }, member) {
    challenges.start(member, id);
    return { match: id };
  },
  "event.call": ({ challenges }, wanted, member) => ({ challenge: challenges.call(member, wanted) }),

  remark: ({ matches }, { match, text }, member) => done(matches.remark(match, member, text)),
  "appeal.new": ({ league }, { entry, text }, { name }) =>
    done(new Appeals(league).add({ id: newId(), entry, by: name, text })),
};
