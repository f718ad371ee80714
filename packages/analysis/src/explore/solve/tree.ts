// Every way that a small game can go, found by playing it again and again with each die and each answer taken in turn.
import type { Value } from "@fight/lang";
import { AskedQuestion, canSee, type MatchEvent, nameOf } from "@fight/runtime";
import type { Chance } from "../chance.ts";
import { type Contender, keyOf } from "../plans/plan.ts";
import type { Seat } from "../plans/seat.ts";
import { UNFINISHED } from "../plans/trials.ts";
import { valuesOf } from "../search/survey.ts";
import type { Workshop } from "../search/workshop.ts";

/** All the moments that a seat cannot tell apart. It must answer them all alike. */
export interface Situation {
  readonly side: number;
  readonly seat: Seat;
  readonly answers: readonly Value[];
  /** What the seat had seen, and the values of all its terms. */
  readonly events: readonly MatchEvent[];
  readonly values: readonly (Value | undefined)[];
  /** The chance of each answer. */
  mix: number[];
}

export type Node =
  | { readonly kind: "end"; readonly winner: number; readonly ending: number }
  | { readonly kind: "luck"; next: Node[]; chances: number[] }
  | { readonly kind: "choice"; readonly situation: Situation; readonly next: Node[] };

export interface Tree {
  readonly root: Node;
  readonly situations: readonly Situation[];
  readonly matches: number;
}

const MOST_MATCHES = 200_000;
/** Every match is played from its start, so a tree of long matches must be smaller. */
const MOST_TURNS = 2_500_000;
const LONGEST_MATCH = 300;
const TRIAL_MATCHES = 30;

type Fork = Exclude<Node, { kind: "end" }>;

class Walker {
  readonly situations = new Map<string, Situation>();
  /** The forks of the match in hand, and the way that is taken at each. */
  readonly path: { fork: Fork; way: number; count: number }[] = [];
  isTooLarge = false;
  private depth = 0;
  private events: MatchEvent[] = [];

  constructor(
    private readonly workshop: Workshop,
    /** The way to take at a new fork. */
    private readonly firstWay: (count: number) => number,
  ) {}

  play(): Node & { kind: "end" } {
    const { trials } = this.workshop;
    [this.depth, this.events] = [0, []];
    trials.watcher = (seat, side, asked, offer) => {
      const { fork, way } = this.turn(() => {
        const situation = this.situationOf(seat, side, asked, offer);
        return [{ kind: "choice", situation, next: [] }, situation.answers.length];
      });
      return fork.kind === "choice" ? fork.situation.answers[way] : undefined;
    };
    const below = (count: number): number =>
      this.turn(() => [{ kind: "luck", next: [], chances: [] }, count]).way;
    try {
      const winner = trials.play(0, this.events, { below });
      this.isTooLarge ||= winner === UNFINISHED;
      return { kind: "end", winner, ending: winner < 0 ? 0 : trials.ending! };
    } finally {
      trials.watcher = undefined;
    }
  }

  private turn(make: () => [Fork, number]): Walker["path"][number] {
    if (this.depth === this.path.length) {
      if (this.depth >= LONGEST_MATCH) this.workshop.trials.abandon();
      const [fork, count] = make();
      this.path.push({ fork, count, way: this.firstWay(count) });
    }
    return this.path[this.depth++]!;
  }

  private situationOf(seat: Seat, side: number, asked: Value[], offer: boolean): Situation {
    const { trials } = this.workshop;
    const { question, terms } = seat.probed;
    const open = new AskedQuestion(trials.machine, question, asked[0] as number, asked.slice(1));
    const legal = open.legalAnswers(Infinity, "…") ?? trials.abandon();
    const answers = [
      ...new Map([...legal, ...(offer ? [null] : [])].map((answer) => [keyOf(answer), answer])).values(),
    ];
    const events = this.events.filter((event) => canSee(event, nameOf(trials.machine, open.seat)));
    const values = valuesOf(seat, [...terms.values()], asked);
    const own = this.path.flatMap(({ fork, way }) =>
      fork.kind === "choice" && fork.situation.side === side ? [[ids.get(fork.situation), way]] : [],
    );
    // A question's number counts the secret questions of others too.
    const key = keyOf([
      side,
      question.name,
      own,
      events.map((event) => ({ ...event, id: undefined })),
      values,
      answers,
    ]);
    if (!this.situations.has(key)) {
      const situation = { side, seat, answers, events, values, mix: answers.map(() => 1 / answers.length) };
      ids.set(situation, this.situations.size);
      this.situations.set(key, situation);
    }
    return this.situations.get(key)!;
  }
}

const ids = new WeakMap<Situation, number>();

/** The faces of a die that end the match alike become one way. */
function merged(fork: Fork): Node {
  if (fork.kind === "choice") return fork;
  const ways = new Map<unknown, { node: Node; faces: number }>();
  for (const node of fork.next) {
    const key = node.kind === "end" ? `${node.winner} ${node.ending}` : node;
    ways.set(key, { node, faces: 1 + (ways.get(key)?.faces ?? 0) });
  }
  const all = [...ways.values()];
  return all.length === 1
    ? all[0]!.node
    : {
        kind: "luck",
        next: all.map(({ node }) => node),
        chances: all.map(({ faces }) => faces / fork.next.length),
      };
}

/** Gives nothing for a game that is too large. */
export function treeOf(
  workshop: Workshop,
  contenders: readonly Contender[],
  chance: Chance,
): Tree | undefined {
  if (!workshop.trials.seat(contenders)) return undefined;
  // The ways at each fork of a match played at random, multiplied together, are on average the size of the tree (Knuth, 1975).
  let size = 0;
  for (let trial = 0; trial < TRIAL_MATCHES; trial++) {
    const scout = new Walker(workshop, (count) => chance.below(count));
    scout.play();
    size += scout.path.reduce((product, { count }) => product * count, 1) / TRIAL_MATCHES;
    if (scout.isTooLarge || size > 2 * MOST_MATCHES) return undefined;
  }
  const walker = new Walker(workshop, () => 0);
  const { path } = walker;
  for (let [matches, turns] = [1, 0]; matches <= MOST_MATCHES && turns < MOST_TURNS; matches++) {
    let node: Node = walker.play();
    turns += path.length;
    if (walker.isTooLarge) return undefined;
    for (;;) {
      const last = path.at(-1);
      if (!last) return { root: node, situations: [...walker.situations.values()], matches };
      last.fork.next.push(node);
      if (++last.way < last.count) break;
      node = merged(path.pop()!.fork);
    }
  }
  return undefined;
}
