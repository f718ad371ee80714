// Draws a bracket as SVG. It takes its colour from the text around it, so it suits light pages and dark ones.
import { displayWidth } from "@fight/lang";
import { escapeHtml, shortened } from "@fight/documents";
import type { Bracket, BracketNode } from "../events/bracket.ts";
import { type Bout, type EventProgress, isEntrant, isSettled } from "../events/progress.ts";
import { boutWords, resultWords, sideWords } from "../events/words.ts";
import type { PageOptions } from "./page.ts";

// In pixels.
const [ROW, GAP_DOWN, GAP_ACROSS, HEADING, NUMBER, LETTER] = [26, 14, 16, 28, 22, 8];
/** What a screen of 360 pixels has between its margins. */
const PHONE = 326;
const [NARROWEST_BOX, WIDEST_STEP, CAPTION] = [190, 56, 22];
const LONGEST_NAME = 22;

const widest = (texts: readonly string[]): number => Math.max(...texts.map((text) => displayWidth(text)));

const nodesOf = (node?: BracketNode): BracketNode[] => (node ? [node, ...node.feeders.flatMap(nodesOf)] : []);

const stageSvg = (stage: string, x: number, y: number): string =>
  `<text x="${x}" y="${y}" font-size="12" opacity=".75">${escapeHtml(stage)}</text>`;

const linesSvg = (lines: readonly string[]): string =>
  `<path d="${lines.join("")}" fill="none" stroke="currentColor" stroke-opacity=".45"/>`;

/** One match. `x` is the left edge of its box, and `y` the middle. */
function boxSvg(
  event: EventProgress,
  bout: Bout,
  { x, y, box }: { x: number; y: number; box: number },
  { links }: PageOptions,
): string {
  const letters = Math.min(LONGEST_NAME, Math.floor((box - NUMBER - 12) / LETTER));
  const names = bout.sides.map((side, position) => {
    const top = y - ROW + position * ROW;
    const hasWon = isEntrant(side) && side === bout.winner;
    const look = hasWon
      ? ' font-weight="700"'
      : isEntrant(side)
        ? isSettled(bout)
          ? ' opacity=".7"'
          : ""
        : ' opacity=".7" font-style="italic"';
    const mark = hasWon
      ? `<rect x="${x + NUMBER}" y="${top}" width="${box - NUMBER}" height="${ROW}" fill="#d9a441" opacity=".3"/>`
      : "";
    const name = shortened(sideWords(event, bout, position), letters);
    // The inner SVG cuts off a name whose letters are wider than most.
    return `${mark}<svg x="${x + NUMBER + 6}" y="${top}" width="${box - NUMBER - 8}" height="${ROW}"><text y="18"${look}>${escapeHtml(name)}</text></svg>`;
  });
  const drawn = [
    `<title>${escapeHtml(`Match ${bout.match}: ${boutWords(event, bout)}. ${resultWords(event, bout)}`)}</title>`,
    `<rect x="${x}" y="${y - ROW}" width="${box}" height="${2 * ROW}" rx="4" fill-opacity=".04" stroke="currentColor" stroke-opacity=".45"/>`,
    `<path d="M${x + NUMBER} ${y - ROW}v${2 * ROW}m0 ${-ROW}H${x + box}" fill="none" stroke="currentColor" stroke-opacity=".2"/>`,
    `<text x="${x + NUMBER / 2}" y="${y + 4}" font-size="11" text-anchor="middle" opacity=".75">${bout.match}</text>`,
    ...names,
  ].join("");
  const address = bout.result && links?.entry(bout.result.entry.number);
  return address
    ? `<a href="${escapeHtml(address)}" style="color:inherit;text-decoration:none">${drawn}</a>`
    : `<g>${drawn}</g>`;
}

interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly parts: readonly string[];
}

/** The usual way, with a column for each stage. */
function inColumns(event: EventProgress, { root, stages }: Bracket, options: PageOptions): Drawing {
  const names = nodesOf(root).flatMap(({ bout }) =>
    [0, 1].map((side) => shortened(sideWords(event, bout, side), LONGEST_NAME)),
  );
  const box = Math.max(NUMBER + 12 + LETTER * widest(names), 6.6 * widest(stages));
  const leftOf = (column: number): number => 1 + column * (box + GAP_ACROSS);
  const parts = stages.map((stage, column) => stageSvg(stage, leftOf(column), 14));
  let bottom = HEADING;
  /** Gives the height of the middle of the match's box. */
  const draw = ({ bout, column, feeders }: BracketNode): number => {
    const x = leftOf(column);
    const fed = feeders.flatMap((feeder) =>
      feeder ? { y: draw(feeder), x: leftOf(feeder.column) + box } : [],
    );
    if (fed.length === 0) bottom += 2 * ROW + GAP_DOWN;
    const y = fed.length === 0 ? bottom - ROW - GAP_DOWN : (fed[0]!.y + fed.at(-1)!.y) / 2;
    parts.push(
      linesSvg(fed.map((from) => `M${from.x} ${from.y}H${x - GAP_ACROSS / 2}V${y}H${x}`)),
      boxSvg(event, bout, { x, y, box }, options),
    );
    return y;
  };
  draw(root);
  return { width: Math.ceil(leftOf(stages.length) - GAP_ACROSS + 1), height: bottom, parts };
}

/**
 * For a phone. Each match has a row of its own, between the two that feed it. So the columns can overlap, and a
 * stage is only a short step to the right of the one before.
 */
function inSteps(event: EventProgress, { root, stages }: Bracket, options: PageOptions): Drawing {
  const steps = stages.length - 1;
  const step = Math.min(WIDEST_STEP, Math.floor((PHONE - 2 - NARROWEST_BOX) / steps));
  const box = PHONE - 2 - step * steps;
  const parts: string[] = [];
  let bottom = 0;
  /** Gives the middle of the right edge of the match's box. */
  const draw = ({ bout, column, feeders }: BracketNode): { x: number; y: number } => {
    const [upper, lower] = feeders.filter((feeder) => feeder);
    const above = upper && draw(upper);
    bottom += CAPTION + 2 * ROW + 4;
    const [x, y] = [1 + column * step, bottom - ROW - 4];
    const below = lower && draw(lower);
    const down = x + box - step / 2;
    parts.push(
      linesSvg([
        above ? `M${above.x} ${above.y}H${down}V${y - ROW}` : "",
        below ? `M${below.x} ${below.y}H${down}V${y + ROW}` : "",
      ]),
      stageSvg(bout.stage, x, y - ROW - 5),
      boxSvg(event, bout, { x, y, box }, options),
    );
    return { x: x + box, y };
  };
  draw(root);
  return { width: PHONE, height: bottom, parts };
}

export function bracketSvg(event: EventProgress, bracket: Bracket, options: PageOptions): string {
  // One that is too wide for its page keeps its size, and scrolls sideways within its own frame.
  const framed = ({ width, height, parts }: Drawing, kind = ""): string =>
    `<div class="table${kind}" tabindex="0" role="group" aria-label="${escapeHtml(bracket.title)}"><svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-size="13" fill="currentColor" style="max-width:none">\n${parts.join("\n")}\n</svg></div>`;
  const usual = inColumns(event, bracket, options);
  return options.forPhones && usual.width > PHONE
    ? framed(usual, " when-wide") + framed(inSteps(event, bracket, options), " when-narrow")
    : framed(usual);
}
