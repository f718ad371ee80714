import { printable, withCommas } from "@fight/lang";
import type { Progress } from "@fight/analysis";
import type { ExploreProgress } from "@fight/analysis/explore";
import { textBar } from "@fight/documents";

const BAR_WIDTH = 20;
const SECONDS_BETWEEN_DRAWS = 0.1;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** One line that is redrawn in place. Anything but a terminal gets none. */
export class ProgressBar {
  private readonly isShown = process.stderr.isTTY && process.env.TERM !== "dumb";
  private drawnAt = -Infinity;

  readonly update = ({ played, total, unfinished, seconds }: Progress): void => {
    if (!this.isShown || seconds - this.drawnAt < SECONDS_BETWEEN_DRAWS) return;
    this.drawnAt = seconds;
    const parts = [
      `[${textBar(played / total, BAR_WIDTH).padEnd(BAR_WIDTH)}] ${withCommas(played)} of ${withCommas(total)}`,
      ...(unfinished > 0 ? [`${withCommas(unfinished)} unfinished`] : []),
      ...(seconds > 0.5 ? [`${duration((seconds * (total - played)) / played)} left`] : []),
    ];
    this.draw(`${parts.join(", ")}. Ctrl-C stops early.`);
  };

  readonly updateSearch = ({ stage, share, seconds }: ExploreProgress): void => {
    if (!this.isShown) return;
    const left = share > 0.05 ? `, about ${duration((seconds * (1 - share)) / share)} left` : "";
    this.draw(
      printable(
        `[${textBar(share, BAR_WIDTH / 2).padEnd(BAR_WIDTH / 2)}] ${stage}${left}. Ctrl-C stops early.`,
      ),
    );
  };

  clear(): void {
    if (this.isShown) this.draw("");
  }

  private draw(text: string): void {
    // A line that wrapped could not be drawn over.
    process.stderr.write(`\r${text.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  }
}
