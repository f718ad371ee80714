// A study's progress, and then its report.
import { type Block, renderDocument } from "@fight/documents";
import * as charts from "@fight/documents/charts";
import { withCommas } from "@fight/lang";
import { Download, Eye, Flame, Square } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { setTrial } from "../play/trial-match.tsx";
import { go } from "../shell/route.ts";
import { Blocks } from "../ui/blocks.tsx";
import { Button } from "../ui/controls.tsx";
import { download, fileName } from "../ui/files.ts";
import { CopyAs } from "../ui/pieces.tsx";
import type { ChartOrder, Report } from "./questions.ts";
import type { Run } from "./run.ts";
import { leadsToSearch, OVERPOWERED } from "./wording.ts";

type Figure = Block & { kind: "figure" };

function drawn(figure: Figure): Figure {
  const { chart, given } = figure as ChartOrder;
  return (charts[chart] as (...all: typeof given) => Figure)(...given);
}

function Chart({ figure }: { figure: Figure }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = frame.current!;
    let width = 0;
    const watcher = new ResizeObserver(() => {
      if (element.clientWidth === width || element.clientWidth === 0) return;
      width = element.clientWidth;
      // The drawing is our own, and the names in it are text. It waits, since drawing changes the size that is watched.
      requestAnimationFrame(() => (element.innerHTML = charts.atWidth(width, () => drawn(figure)).html));
    });
    watcher.observe(element);
    return () => watcher.disconnect();
  }, [figure]);
  return (
    <figure class="chart">
      {/* The same figures follow as a table. */}
      <div ref={frame} aria-hidden />
      <figcaption class="small muted">{figure.caption}</figcaption>
    </figure>
  );
}

export function timeLeft(seconds: number): string {
  if (seconds < 90) return `about ${Math.ceil(seconds)} s left`;
  return `about ${Math.round(seconds / 60)} min left`;
}

export function StopButton({ run }: { run: Pick<Run, "stop" | "isStopping"> }): VNode {
  return (
    <Button icon={Square} disabled={run.isStopping.value} onClick={() => run.stop()}>
      {run.isStopping.value ? "Stopping…" : "Stop, and show what there is"}
    </Button>
  );
}

export function Running({ run }: { run: Run }): VNode {
  const progress = run.progress.value;
  const { played = 0, total = 1, seconds = 0, unfinished = 0 } = progress ?? {};
  const notes = [
    `of ${withCommas(total)} matches`,
    ...(seconds > 1 ? [timeLeft((seconds * (total - played)) / played)] : []),
    ...(unfinished > 0 ? [`${withCommas(unfinished)} unfinished`] : []),
  ];
  return (
    <div class="card stack running">
      <p>
        <strong>{progress ? withCommas(played) : "Warming up"}</strong>
        <span class="muted">{progress ? notes.join(" · ") : "The bots are reading the rules."}</span>
      </p>
      <progress max={total} value={played} aria-label="Matches played" />
      <StopButton run={run} />
    </div>
  );
}

function sectionsOf(blocks: readonly Block[]): { title: string; blocks: Block[] }[] {
  const sections: { title: string; blocks: Block[] }[] = [];
  for (const block of blocks) {
    if (block.kind === "heading" && block.level <= 2) sections.push({ title: block.text, blocks: [] });
    else sections.at(-1)!.blocks.push(block);
  }
  return sections;
}

interface SectionsProps {
  readonly blocks: readonly Block[];
  /** Of the downloaded page, without its ending. */
  readonly name: string;
  /** After the findings, this many sections are open. The details after them wait to be asked for. */
  readonly openCount: number;
  /** It stands among the findings. */
  readonly action?: ComponentChildren;
  /** These follow the findings. */
  readonly children?: ComponentChildren;
}

export function Sections({ blocks, name, openCount, action, children }: SectionsProps): VNode {
  const [method, findings, ...sections] = sectionsOf(blocks);
  const save = (): void => {
    const page = blocks.map((block) => (block.kind === "figure" ? drawn(block) : block));
    download(`${name}.html`, renderDocument(page, "html"));
  };
  return (
    <div class="stack report">
      <section class="card stack findings stage">
        <h2>{findings!.title}</h2>
        <Blocks blocks={findings!.blocks} />
        {action}
      </section>
      {children}
      {sections.map((section, place) => (
        <details class="card fold" open={place < openCount}>
          <summary>
            <h2>{section.title}</h2>
          </summary>
          <Blocks blocks={section.blocks} figure={(figure) => <Chart figure={figure} />} />
        </details>
      ))}
      <div class="small muted">
        <Blocks blocks={method!.blocks} />
      </div>
      <div class="row">
        <Button icon={Download} onClick={save}>
          Download the report
        </Button>
        <CopyAs
          what="The report"
          label="Copy it"
          blocks={() => blocks.filter(({ kind }) => kind !== "figure")}
        />
      </div>
    </div>
  );
}

interface ReportProps {
  readonly run: Run;
  readonly report: Report;
  /** Takes the admin to the question that searches for strong play. */
  readonly onAskMore: () => void;
}

export function ReportView({ run: { game, request }, report, onAskMore }: ReportProps): VNode {
  const [problem] = ["fair", "house rules", "variant"].includes(request.question.kind) ? report.problems : [];
  const watch = (): void => {
    setTrial(game, { lineUp: report.lineUp, seed: problem!.seed, steps: [] });
    go(game.id, "write", game.entry, "match");
  };
  const action = [
    leadsToSearch(report.blocks) && (
      <Button icon={Flame} onClick={onAskMore}>
        Ask “{OVERPOWERED}”
      </Button>
    ),
    problem && (
      <Button icon={Eye} onClick={watch}>
        Watch a match that did not finish
      </Button>
    ),
  ];
  return (
    <Sections blocks={report.blocks} name={`${fileName(game.title)}-balance`} openCount={3} action={action} />
  );
}
