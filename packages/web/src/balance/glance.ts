// A search's main figures as one chart.
import type { Charts } from "@fight/analysis";
import { type Exploration, exploreData } from "@fight/analysis/explore";
import type { Block } from "@fight/documents";

interface Figure {
  readonly name: string;
  readonly share: number;
  readonly interval: readonly [number, number];
}

/** The part of `fight explore --json` that is drawn. */
interface Figures {
  readonly plans: readonly (Figure & { readonly counter: Figure | null })[];
}

type Bar = Parameters<NonNullable<Charts>["barChart"]>[1][number];

const bar = (label: string, { share, interval: [low, high] }: Figure): Bar => ({ label, share, low, high });

export function glanceBlocks(exploration: Exploration, { barChart }: NonNullable<Charts>): Block[] {
  const { found, exploring } = exploration;
  if (!found) return [];
  const { plans } = exploreData(exploration) as Figures;
  const even = 1 / exploring.sides.length;
  const subheading = (text: string): Block => ({ kind: "heading", level: 3, text });
  const heading: Block = { kind: "heading", level: 2, text: "At a glance" };
  if (found.method === "solved") {
    const bars = plans.map((plan, side) => bar(exploring.sides[side]!.name, plan));
    return [heading, barChart("The score with best play. The dashed line is an even match.", bars, even)];
  }
  const counters = plans.flatMap(({ counter }, place) =>
    counter ? bar(`Against plan ${place + 1}`, counter) : [],
  );
  return [
    heading,
    subheading("How often each plan beats the bot"),
    barChart(
      "The dashed line is an even match. The thin lines show how far luck could have moved a bar.",
      plans.map((plan, place) => bar(`${place + 1}. ${plan.name}`, plan)),
      even,
    ),
    ...(counters.length > 0
      ? [
          subheading("How often its best counter wins"),
          barChart(
            "A bar well past the dashed line means that players can learn to beat the plan.",
            counters,
            even,
          ),
        ]
      : []),
  ];
}
