// A search as a document, for the terminal and, with charts, for the report.
import { type Block, bold, eventBlocks, percent, replayBlocks } from "@fight/documents";
import { capitalised, counted, listed, spaced, withCommas } from "@fight/lang";
import { canSee, membersOf } from "@fight/runtime";
import { type Charts, heading, paragraph, shares, table } from "../../report/parts.ts";
import { caseTitle } from "../../study/cases.ts";
import type { Exploration, Learned, Solved } from "../explore.ts";
import type { MeasuredPlan } from "../stages/measure.ts";
import type { Description } from "../jobs.ts";
import { sum } from "../search/score.ts";
import type { Written } from "../search/written.ts";
import type { BuildWorth, ChoiceWorth } from "../stages/worth.ts";
import { exploreFindings } from "./findings.ts";
import { caveats } from "./limits.ts";
import { buildWords, gapWords, opponentWords, planName, resultWords, sheetWords } from "./words.ts";

export interface ExploreLayout {
  /** With charts it is a page, which has room for whole matches and long tables. */
  readonly charts?: Charts;
  /** Tells the reader how to see the best plan's match of this seed. */
  readonly replayText?: (seed: string) => string;
}

const subheading = (text: string): Block => ({ kind: "heading", level: 3, text });
const LAST_LINES = 6;

function sentenceBlocks({ sentences }: Description): Block[] {
  if (sentences.length === 0) return [paragraph("It leaves every answer to chance.")];
  return [
    {
      kind: "list",
      items: sentences.map(({ question, sentences: own }) => [
        bold(`${capitalised(question)}: `),
        own.join(" "),
      ]),
    },
  ];
}

function sampleBlocks({ sample }: Written): Block[] {
  if (!sample) return [];
  const end = sample.events.findIndex(({ type }) => type === "result");
  const told = sample.events
    .slice(0, end + 1)
    .filter(
      (event) =>
        canSee(event) &&
        (event.type === "result" || event.type === "answer" || (event.type === "say" && !event.hint)),
    );
  const spoken = told.filter(({ type }) => type !== "answer");
  const lines = (spoken.length > 1 ? spoken : told).flatMap((event) =>
    eventBlocks(event).flatMap((block) =>
      "lines" in block ? block.lines : "text" in block ? [block.text!] : [],
    ),
  );
  return [paragraph("How a sample match ends:"), { kind: "list", items: lines.slice(-LAST_LINES) }];
}

function planBlocks(exploration: Exploration, measured: MeasuredPlan): Block[] {
  const { score, side } = measured;
  const wins = score.wins[side]!;
  const ways = membersOf(exploration.program.endings)
    .filter(({ index }) => wins[index]! >= sum(wins) / 20 && wins[index]! > 0)
    .sort((a, b) => wins[b.index]! - wins[a.index]!)
    .map(({ label, index }) => `${percent(wins[index]! / sum(wins), 0)} are by ${label}`);
  const lines = [
    ...buildWords(exploration, measured).map((words) => `Build: ${words}.`),
    ...(ways.length > 1 ? [`Of its wins, ${listed(ways)}.`] : []),
  ];
  return [...(lines.length > 0 ? [paragraph(...lines)] : []), ...sentenceBlocks(measured)];
}

function plansBlocks(
  exploration: Exploration,
  { plans, otherKind }: Learned,
  layout: ExploreLayout,
): Block[] {
  const replyBlocks = (title: string, reply: MeasuredPlan, isWhole: boolean): Block[] => [
    subheading(`${title}: ${reply.signature.words}`),
    paragraph(`It ${resultWords(reply.score, reply.side)} against this plan.`),
    ...(isWhole ? planBlocks(exploration, reply) : []),
  ];
  return plans.flatMap((plan, place) => {
    const isWhole = place === 0 || !!layout.charts;
    const seed = plan.sample && `${exploration.exploring.seed}/${plan.sample.number}`;
    return [
      heading(`Plan ${place + 1}: ${planName(plan)}`),
      paragraph(
        `It played ${withCommas(plan.score.matches)} matches against ${opponentWords(exploration)}. It ${resultWords(plan.score, 0)}.`,
      ),
      ...planBlocks(exploration, plan),
      ...sampleBlocks(plan),
      ...(place === 0 && seed && layout.replayText
        ? [{ kind: "note", lines: [layout.replayText(seed)] } as const]
        : []),
      ...(plan.counter ? replyBlocks("Its best counter", plan.counter, isWhole) : []),
      ...(place === 0 && otherKind && otherKind.plan !== plan.counter?.plan
        ? replyBlocks("The best of another kind", otherKind, isWhole)
        : []),
    ];
  });
}

function buildBlocks({ ranking, traits, shifts }: BuildWorth, { charts }: ExploreLayout): Block[] {
  const [top, bottom] = charts ? [25, 10] : [8, 3];
  const rows = ranking.map(({ sheet, points }, place) => ({
    label: `${place + 1}. ${sheetWords(sheet)}`,
    cells: [],
    share: points,
  }));
  const shown = rows.length <= top + bottom ? rows : [...rows.slice(0, top), ...rows.slice(-bottom)];
  return [
    heading("Builds"),
    paragraph(
      `Each of ${counted(rows.length, "build")} met the bot, and was played by the best plan found for it.${shown.length < rows.length ? " These are the best and the worst." : ""}`,
    ),
    ...shares(charts, ["Build", "Score"], shown, "The score of each build."),
    ...(traits.length > 0
      ? [
          subheading("What each is worth"),
          paragraph(
            "Its worth is how many more matches in 100 the best build with it wins than the best build without it.",
          ),
          table(
            ["On the sheet", "Worth", "Best score with it"],
            traits.map((each) => [each.label, gapWords(each), percent(each.best.points.value)]),
          ),
        ]
      : []),
    ...(shifts.length > 0
      ? [
          subheading("What a change to the build is worth"),
          table(
            ["In the strongest plan's build", "Wins in 100"],
            shifts
              .toSorted((a, b) => Math.abs(b.change.value) - Math.abs(a.change.value))
              .slice(0, charts ? Infinity : 12)
              .map((shift) => [
                shift.points ? `${counted(shift.points, "point")} ${shift.words}` : shift.words,
                gapWords(shift),
              ]),
          ),
        ]
      : []),
  ];
}

function choiceBlocks(choices: readonly ChoiceWorth[], { charts }: ExploreLayout): Block[] {
  const part = (isUsed: boolean, words: string): Block[] => {
    const rows = choices
      .filter((each) => each.isUsed === isUsed)
      .sort((a, b) => a.change.value - b.change.value);
    const cells = rows
      .slice(0, charts ? Infinity : 12)
      .map((each) => [each.question, each.words, gapWords(each)]);
    return rows.length > 0 ? [paragraph(words), table(["Question", "Choice", "Wins in 100"], cells)] : [];
  };
  const blocks = [
    ...part(true, "How the strongest plan's wins change if it gives up one of its choices:"),
    ...part(
      false,
      "No strong plan makes these. How the strongest plan's wins change if it makes one whenever it can:",
    ),
  ];
  return blocks.length > 0 ? [heading("Choices"), ...blocks] : [];
}

function learnedBlocks(exploration: Exploration, found: Learned, layout: ExploreLayout): Block[] {
  const { builds, choices, mend } = found;
  return [
    ...plansBlocks(exploration, found, layout),
    ...(builds ? buildBlocks(builds, layout) : []),
    ...(choices ? choiceBlocks(choices, layout) : []),
    ...(mend?.found
      ? [
          heading("The mending change"),
          paragraph("As a house rule:"),
          { kind: "note", lines: mend.found.turn.lines } as const,
        ]
      : []),
  ];
}

function solvedBlocks(exploration: Exploration, found: Solved, layout: ExploreLayout): Block[] {
  const { sides } = exploration.exploring;
  const shown = found.mixes.slice(0, layout.charts ? 200 : 20).sort((a, b) => a.side - b.side);
  const rows = shown.map(({ side, seen, question, answers }) => [
    sides[side]!.name,
    seen.join(" · ") || "nothing",
    question,
    answers
      .map(({ answer, share }) => (answers.length === 1 ? answer : `${answer} ${percent(share)}`))
      .join(", "),
  ]);
  return [
    heading("Best play"),
    ...(shown.length < found.mixes.length
      ? [
          paragraph(
            `These are the likeliest ${shown.length} of ${withCommas(found.mixes.length)} situations.`,
          ),
        ]
      : []),
    ...(rows.length > 0
      ? [table(["Who", "Has seen", "Question", "Answers"], rows)]
      : [paragraph("Nobody has a choice to make.")]),
    heading("As a strategy"),
    ...sentenceBlocks(found),
    paragraph(`Written so, it ${resultWords(found.written.score, 0)} against ${opponentWords(exploration)}.`),
    ...sampleBlocks(found.written),
  ];
}

function wholeMatches({ found }: Exploration): Block[] {
  const plans = !found ? [] : found.method === "solved" ? [found.written] : found.plans;
  return plans.flatMap(({ sample }, place): Block[] => {
    const story = sample
      ? replayBlocks(sample.events).filter((block) => block.kind !== "heading" || block.level > 1)
      : [];
    const lowered = story.map((block): Block => (block.kind === "heading" ? { ...block, level: 4 } : block));
    return sample
      ? [heading(plans.length > 1 ? `A sample match of plan ${place + 1}` : "A sample match"), ...lowered]
      : [];
  });
}

/** The findings come first in a report, and last in a terminal, where the end is what stays in view. */
export function exploreBlocks(exploration: Exploration, layout: ExploreLayout = {}): Block[] {
  const { exploring, program, found, isStopped } = exploration;
  const { effort, seed, sides, against } = exploring;
  const findings: Block[] = [heading("Findings"), { kind: "list", items: exploreFindings(exploration) }];
  const main = !found
    ? []
    : found.method === "solved"
      ? solvedBlocks(exploration, found, layout)
      : learnedBlocks(exploration, found, layout);
  const limits: Block[] = found
    ? [heading("How sure this is"), { kind: "list", items: caveats(exploration) }]
    : [];
  const how =
    found?.method === "solved" ? "Solved exactly" : `Searched with ${effort} effort and the seed ${seed}`;
  return [
    { kind: "heading", level: 1, text: `${program.title}: strong play` },
    paragraph(
      `Rules: ${caseTitle(exploring)}. ${sides.map(({ name }) => name).join(" against ")}. ${how}${against === undefined ? "" : `, for the best reply to ${spaced(sides[1]!.strategy)}`}.`,
      ...(isStopped && found ? ["It was stopped early, so this is only what it had found by then."] : []),
    ),
    ...(layout.charts
      ? [...findings, ...main, ...limits, ...wholeMatches(exploration)]
      : [...main, ...limits, ...findings]),
  ];
}
