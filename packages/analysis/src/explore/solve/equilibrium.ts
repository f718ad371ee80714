// Best play for two sides, by discounted counterfactual regret minimisation (Brown and Sandholm, 2019).
import { DRAW } from "../plans/trials.ts";
import { sum } from "../search/score.ts";
import type { Node, Situation, Tree } from "./tree.ts";

const CLOSE_ENOUGH = 0.00002;
const MOST_PASSES = 20_000;
/** Of nodes, over all passes. */
const MOST_VISITS = 400_000_000;

const pointsAt = ({ winner }: Node & { kind: "end" }, side: number): number =>
  winner === side ? 1 : winner === DRAW ? 0.5 : 0;

const chancesAt = (node: Exclude<Node, { kind: "end" }>): readonly number[] =>
  node.kind === "luck" ? node.chances : node.situation.mix;

/** Calls `visit` with every node, and the chance of getting there. With `without`, that side is taken to head for it. */
export function walk(
  node: Node,
  visit: (node: Node, chance: number) => void,
  without = -1,
  chance = 1,
): void {
  visit(node, chance);
  if (node.kind === "end") return;
  const isFree = node.kind === "choice" && node.situation.side === without;
  node.next.forEach((next, way) =>
    walk(next, visit, without, isFree ? chance : chance * chancesAt(node)[way]!),
  );
}

export function valueOf(root: Node, side: number): number {
  let value = 0;
  walk(root, (node, chance) => (value += node.kind === "end" ? chance * pointsAt(node, side) : 0));
  return value;
}

/** What this side scores with the best reply to the other's mixes, and what each of its answers is then worth. */
export function bestReply(
  root: Node,
  side: number,
): { value: number; worthOf: (situation: Situation) => number[] } {
  const moments = new Map<Situation, [Node & { kind: "choice" }, number][]>();
  const note = (node: Node, chance: number): void => {
    if (node.kind !== "choice" || node.situation.side !== side) return;
    if (!moments.has(node.situation)) moments.set(node.situation, []);
    moments.get(node.situation)!.push([node, chance]);
  };
  walk(root, note, side);
  const [values, worths] = [new Map<Node, number>(), new Map<Situation, number[]>()];
  const worthOf = (situation: Situation): number[] => {
    if (!worths.has(situation))
      worths.set(
        situation,
        situation.answers.map((_, way) =>
          sum(moments.get(situation)!.map(([node, chance]) => chance * value(node.next[way]!))),
        ),
      );
    return worths.get(situation)!;
  };
  const value = (node: Node): number => {
    if (node.kind === "end") return pointsAt(node, side);
    if (values.has(node)) return values.get(node)!;
    const worth =
      node.kind === "choice" && node.situation.side === side ? worthOf(node.situation) : undefined;
    const found = worth
      ? value(node.next[worth.indexOf(Math.max(...worth))]!)
      : sum(node.next.map((next, way) => chancesAt(node)[way]! * value(next)));
    values.set(node, found);
    return found;
  };
  return { value: value(root), worthOf };
}

/** The mean of what the two sides could gain by a best reply. */
export const exploitabilityOf = (root: Node): number =>
  Math.max(0, (bestReply(root, 0).value + bestReply(root, 1).value - 1) / 2);

function inProportion(weights: readonly number[]): number[] {
  const total = sum(weights.map((weight) => Math.max(0, weight)));
  return weights.map((weight) => (total > 0 ? Math.max(0, weight) / total : 1 / weights.length));
}

/** Leaves best play in each situation's `mix`. */
export function solve({ root, situations }: Tree): void {
  const books = new Map(
    situations.map((each) => [each, { regrets: each.mix.map(() => 0), total: each.mix.map(() => 0) }]),
  );
  let visits = 0;
  /** `others` and `own` are the chances that the rest of the world, and the side itself, lead here. */
  const learn = (node: Node, side: number, others: number, own: number): number => {
    visits++;
    if (node.kind === "end") return pointsAt(node, side);
    const chances = chancesAt(node);
    const book =
      node.kind === "choice" && node.situation.side === side ? books.get(node.situation)! : undefined;
    let value = 0;
    for (let way = 0; way < chances.length; way++) {
      const chance = chances[way]!;
      const found = book
        ? learn(node.next[way]!, side, others, own * chance)
        : learn(node.next[way]!, side, others * chance, own);
      value += chance * found;
      if (!book) continue;
      book.regrets[way]! += others * found;
      book.total[way]! += own * chance;
    }
    if (book) for (let way = 0; way < chances.length; way++) book.regrets[way]! -= others * value;
    return value;
  };
  const mixBy = (part: "regrets" | "total"): void =>
    books.forEach((book, situation) => (situation.mix = inProportion(book[part])));

  for (let pass = 1, nextCheck = 10; pass <= MOST_PASSES && visits < MOST_VISITS; pass++) {
    for (const side of [0, 1]) {
      mixBy("regrets");
      learn(root, side, 1, 1);
    }
    for (const book of books.values()) {
      book.regrets = book.regrets.map(
        (regret) => regret * (regret > 0 ? pass ** 1.5 / (pass ** 1.5 + 1) : 0.5),
      );
      book.total = book.total.map((total) => total * (pass / (pass + 1)) ** 2);
    }
    if (pass < nextCheck) continue;
    nextCheck = Math.ceil(pass * 1.3);
    mixBy("total");
    if (exploitabilityOf(root) < CLOSE_ENOUGH) return;
  }
  mixBy("total");
}
