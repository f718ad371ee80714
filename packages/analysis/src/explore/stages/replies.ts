// Looks for the best plans against a given opposition.
//
// A single climb finds the nearest hill and stays on it. So several scouts set out, one for each way of winning and each
// class, and each is paid at first for keeping to its own. The best few go on, and the very best gets most of the matches.
import { Chance } from "../chance.ts";
import { distinct, keyOf, type Plan } from "../plans/plan.ts";
import { hasTrait } from "../builds/sheets.ts";
import type { Climb } from "../search/climb.ts";
import { sum } from "../search/score.ts";
import { avoiding, type Candidate, keeping, type Opposition, type Search, type Signature } from "./search.ts";

export interface Request extends Opposition {
  readonly purpose: string;
  /** Of the whole search. */
  readonly share: number;
  /** Plans that are worth setting out from. */
  readonly known?: readonly Plan[];
  readonly avoid?: Signature;
  /** Hears of the best plans so far, after each step. */
  readonly onFound?: (candidates: readonly Candidate[]) => void;
}

const MOST_OPENINGS = 240;
const MOST_CLASSES = 12;
const KINDS_FOLLOWED = 3;
/** A search with this share of the whole, or more, looks for a better time for this many lines in each round. */
const [THOROUGH, MOST_RETIMED] = [0.12, 4];
/** The last climbs go side by side, and after each round all take up the best one's plan and the others' new lines. */
const [ROUNDS, CLIMBERS] = [3, 4];

export const byKind = (candidates: readonly Candidate[]): Candidate[] =>
  distinct(candidates, ({ signature }) => signature.words);

/** The best plan of each kind that was found, best first. */
export async function bestReplies(search: Search, request: Request): Promise<Candidate[]> {
  const { contenders, side, settings, houseRules, purpose, share, known = [], avoid, onFound } = request;
  const opposition = { contenders, side, settings, houseRules };
  const limits = avoiding(avoid);
  const part = (fraction: number, among = 1, fewest = 50): number =>
    search.part((share * fraction) / among, fewest);
  const isAllowed = (candidate: Candidate): boolean => !avoid || !search.uses(candidate, side, avoid);
  let found: Candidate[] = [];
  const judge = async (plans: readonly Plan[], fraction: number, step: string): Promise<Candidate[]> => {
    const all = distinct([...plans, ...byKind(found).map(({ plan }) => plan)]);
    found = (
      await search.ranked(all, opposition, part(fraction, all.length, 60), `${purpose} ${step}`)
    ).filter(isAllowed);
    onFound?.(byKind(found));
    return found;
  };
  const climb = (start: Plan, matches: number, step: string, more: Partial<Climb>): Promise<Plan> =>
    search.climb({ ...opposition, ...more, ...limits, start, matches }, `${purpose} ${step}`);

  const chance = new Chance(search.seed, purpose);
  const blank = search.blankFor(side);
  const { sheets, traits } = search.overview;
  const allowedSheets = sheets.filter(
    (sheet) => !limits.withoutTrait || !hasTrait(sheet, limits.withoutTrait),
  );
  const start = limits.withoutTrait
    ? { ...blank, sheets: blank.sheets!.map(() => chance.oneOf(allowedSheets)!) }
    : blank;
  const most = Math.min(MOST_OPENINGS, Math.ceil(part(0.1) / 60));
  const openings = await search.crew.run(
    "openings",
    { ...opposition, ...limits, start, most },
    purpose,
    houseRules,
  );
  const opened = await judge([...known, ...openings], 0.08, "openings");
  if (opened.length === 0) return [];

  const byEnding = search.unusualEndings.flatMap((position) => {
    const [best] = opened.toSorted((a, b) => b.score.wins[side]![position]! - a.score.wins[side]![position]!);
    const isOpen = !limits.ending && best!.score.wins[side]![position]! > best!.score.matches / 25;
    return isOpen ? { plan: best!.plan, more: { ending: { position, worth: 1, otherwise: 0.3 } } } : [];
  });
  const classes = search.classOf(blank.sheets?.[0])
    ? traits.filter(({ isClass }) => isClass).slice(0, MOST_CLASSES)
    : [];
  const byClass = classes.flatMap((withTrait) => {
    const own = opened.find(({ plan }) => hasTrait(plan.sheets![0]!, withTrait))?.plan;
    const sheet = allowedSheets.find((each) => hasTrait(each, withTrait));
    return sheet
      ? {
          plan: own ?? { ...opened[0]!.plan, sheets: opened[0]!.plan.sheets!.with(0, sheet) },
          more: { withTrait },
        }
      : [];
  });
  const ordinary = opened.find(({ signature }) => !("ending" in signature)) ?? opened[0]!;
  const scouts = [
    ...distinct([opened[0]!.plan, ordinary.plan]).map((plan) => ({ plan, more: {} })),
    ...byEnding,
    ...byClass,
  ];
  const scouted = await Promise.all(
    scouts.map(({ plan, more }, number) =>
      climb(plan, part(classes.length > 0 ? 0.3 : 0.18, scouts.length), `scout ${number}`, {
        ...more,
        sweeps: true,
      }),
    ),
  );
  const ideas = (plans: readonly Plan[]): Plan["lines"] =>
    distinct(plans.flatMap(({ lines }) => lines.toReversed()));
  const kinds = byKind(await judge(scouted, 0.02, "scouts")).slice(0, KINDS_FOLLOWED);

  const followed = await Promise.all(
    kinds.map(({ plan, signature }, number) =>
      climb(plan, part(0.2, KINDS_FOLLOWED), `kind ${number}`, {
        ...keeping(signature),
        sweeps: true,
        prunes: true,
      }),
    ),
  );
  await judge(followed, 0.02, "kinds");

  const timed = new Set<string>();
  const retimed = async (plan: Plan, step: string): Promise<Plan[]> => {
    const matches = search.part(0.005);
    const positions = plan.lines.flatMap((line, position) => {
      const isLast = !plan.lines.slice(position + 1).some(({ question }) => question === line.question);
      return isLast || timed.has(keyOf(line)) ? [] : (timed.add(keyOf(line)), position);
    });
    const jobs = positions.slice(0, MOST_RETIMED).map(async (position) => {
      const plans = await search.crew.run(
        "retime",
        { ...opposition, ...limits, plan, position, matches },
        `${purpose} ${step} ${position}`,
        houseRules,
      );
      search.count(2 * matches);
      return plans;
    });
    return (await Promise.all(jobs)).flat();
  };

  const rounds = share < 0.2 ? 1 : ROUNDS;
  let last = followed;
  for (let round = 1; round <= rounds && found.length > 0; round++) {
    if (share >= THOROUGH)
      await judge(await retimed(found[0]!.plan, `timing ${round}`), 0.04, `timing ${round}`);
    if (found.length === 0) break;
    const [{ plan }, borrowed] = [found[0]!, ideas(last)];
    const matches = part(classes.length > 0 ? 0.3 : 0.42, rounds * (share < 0.2 ? 2 : CLIMBERS));
    const climbs = Array.from({ length: share < 0.2 ? 2 : CLIMBERS }, (_, number) =>
      climb(plan, matches, `round ${round} ${number}`, {
        ideas: chance.shuffled(borrowed).slice(0, 12),
        prunes: round === rounds,
      }),
    );
    last = await Promise.all(climbs);
    // The last round's plans are pruned, and the one that they came from must not come back in their place.
    if (round === rounds)
      found = found.filter(({ signature }) => signature.words !== found[0]!.signature.words);
    await judge(last, round === rounds ? 0.06 : 0.015, `round ${round}`);
  }
  return byKind(found).filter(
    ({ score }) =>
      sum(score.wins[side]!) + score.draws > 0 || found.length === 1 || score === found[0]!.score,
  );
}
