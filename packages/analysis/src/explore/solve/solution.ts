// Solves a game that is small enough, and says what best play is.
import { type List, spaced, type Value } from "@fight/lang";
import { eventBlocks, plainText } from "@fight/documents";
import { show } from "@fight/runtime";
import type { Chance } from "../chance.ts";
import { isWritable, valueWords } from "../plans/heads.ts";
import { type Contender, keyOf, type Plan } from "../plans/plan.ts";
import { DRAW } from "../plans/trials.ts";
import { questionWords } from "../plans/sentences.ts";
import type { Workshop } from "../search/workshop.ts";
import { linesFor } from "./as-plan.ts";
import { bestReply, exploitabilityOf, solve, valueOf, walk } from "./equilibrium.ts";
import { type Situation, treeOf } from "./tree.ts";

export interface Solution {
  /** What the first side scores, with a draw as half. */
  readonly value: number;
  readonly exploitability: number;
  /** How many ways the game can go. */
  readonly matches: number;
  /** For each side, the share of matches that it wins by each ending. */
  readonly wins: readonly (readonly number[])[];
  readonly draws: number;
  /** The situations that best play leads to, likeliest first. */
  readonly mixes: readonly {
    readonly side: number;
    readonly question: string;
    readonly seen: readonly string[];
    readonly chance: number;
    readonly answers: readonly { readonly answer: string; readonly share: number }[];
  }[];
  /** Answers that score less than the best one wherever best play could give them. */
  readonly needless: readonly { readonly question: string; readonly answer: string }[];
  /** It plays every side that was solved for. */
  readonly plan: Plan;
  readonly isPlanExact: boolean;
}

const RARE = 0.0005;

function answerWords({ trials }: Workshop, { seat }: Situation, answer: Value): string {
  const { question } = seat.probed;
  if (answer === null) return "pass";
  if (!question.isForm) return show(trials.machine, answer, question.answer);
  const fields = question.fields.flatMap(({ name, type, takes }, position) =>
    takes.kind === "text" ? [] : `${spaced(name)} ${show(trials.machine, (answer as List)[position]!, type)}`,
  );
  return fields.join(", ");
}

/** What the seat was shown, after what it alone knows without being told, such as its own secret fields. */
function seenIn({ events, seat, values }: Situation): string[] {
  const known = [...seat.probed.terms.values()].flatMap(({ words, type, not, isClue }, position) => {
    const value = values[position];
    if (!isClue || value === undefined || value === null || type.kind === "text" || !isWritable(value, type))
      return [];
    return not ? (value ? words : []) : `${words} is ${valueWords(value, type)}`;
  });
  const told = events.filter(({ type }) => type === "say" || type === "answer" || type === "roll");
  return [
    ...known,
    ...told.flatMap((event) =>
      eventBlocks(event).flatMap((block) => ("lines" in block ? block.lines.map(plainText) : [])),
    ),
  ];
}

/** Each contender that is a plan is solved for. Gives nothing for a game that is too large. */
export function solutionOf(
  workshop: Workshop,
  contenders: readonly Contender[],
  chance: Chance,
): Solution | undefined {
  const tree = treeOf(workshop, contenders, chance);
  if (!tree) return undefined;
  solve(tree);
  const { root, situations, matches } = tree;
  const endings = workshop.trials.probe.game.program.endings.members.size;
  const wins = [0, 1].map(() => new Array<number>(endings).fill(0));
  let draws = 0;
  const [chances, weights] = [new Map<Situation, number>(), new Map<Situation, number>()];
  const add = (to: Map<Situation, number>, situation: Situation, more: number): unknown =>
    to.set(situation, (to.get(situation) ?? 0) + more);
  walk(root, (node, reach) => {
    if (node.kind === "choice") add(chances, node.situation, reach);
    else if (node.kind === "end" && node.winner === DRAW) draws += reach;
    else if (node.kind === "end") wins[node.winner]![node.ending]! += reach;
  });
  // A plan must also be ready for an opponent who strays from best play.
  for (const side of [0, 1])
    walk(
      root,
      (node, reach) =>
        node.kind === "choice" && node.situation.side === side && add(weights, node.situation, reach),
      1 - side,
    );

  const replies = [0, 1].map((side) => bestReply(root, side));
  const [offered, good] = [new Map<string, Solution["needless"][number]>(), new Set<string>()];
  const likely = situations.filter((each) => chances.get(each)! > RARE / situations.length);
  for (const situation of likely) {
    const worths = replies[situation.side]!.worthOf(situation);
    situation.answers.forEach((answer, way) => {
      const named = {
        question: questionWords(situation.seat.probed),
        answer: answerWords(workshop, situation, answer),
      };
      offered.set(keyOf(named), named);
      if (situation.mix[way]! > 0.01 || worths[way]! >= Math.max(...worths) * (1 - 0.002))
        good.add(keyOf(named));
    });
  }
  const { lines, isExact } = linesFor(
    situations.flatMap((situation) =>
      weights.get(situation)! > RARE / situations.length
        ? { situation, weight: weights.get(situation)! }
        : [],
    ),
  );
  return {
    value: valueOf(root, 0),
    exploitability: exploitabilityOf(root),
    matches,
    wins,
    draws,
    mixes: likely
      .map((situation) => ({
        side: situation.side,
        question: questionWords(situation.seat.probed),
        seen: seenIn(situation),
        chance: chances.get(situation)!,
        answers: situation.answers.flatMap((answer, way) =>
          situation.mix[way]! >= RARE
            ? { answer: answerWords(workshop, situation, answer), share: situation.mix[way]! }
            : [],
        ),
      }))
      .sort((a, b) => b.chance - a.chance),
    needless: [...offered].flatMap(([key, named]) => (good.has(key) ? [] : named)),
    plan: { lines },
    isPlanExact: isExact,
  };
}
