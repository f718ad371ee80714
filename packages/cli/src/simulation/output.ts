// Where the result of a simulation or a search goes: the terminal, a file, a report.
import fs from "node:fs";
import type { Charts } from "@fight/analysis";
import { type Block, type Format, jsonText, renderDocument } from "@fight/documents";
import type { DocumentOptions } from "../arguments/flags.ts";
import { Failure, USAGE } from "../failure.ts";
import { writeFile } from "../files/writing.ts";
import { deliver, remark, terminalText } from "../terminal/printing.ts";

export interface OutputOptions extends DocumentOptions<Format | "json"> {
  report?: string;
}

/** This is checked first, so that a long run is not lost to a bad path, nor a rules file overwritten. */
export function checkPaths({ report, out }: OutputOptions): void {
  if (report !== undefined && !/\.html?$/i.test(report))
    throw new Failure(
      `--report writes a web page, so its name must end in .html, and ${report} does not.`,
      USAGE,
    );
  for (const file of [report ?? [], out ?? []].flat()) {
    const existed = fs.existsSync(file);
    writeFile(file, "", "a");
    if (!existed) fs.rmSync(file);
  }
}

export async function printResult(
  options: OutputOptions,
  data: () => object,
  blocks: (charts?: Charts) => Block[],
): Promise<void> {
  const textOf = async ({ format, out }: OutputOptions): Promise<string> => {
    if (format === "json") return jsonText(data());
    const charts = format === "html" ? await import("@fight/documents/charts") : undefined;
    if (format !== "text" || out !== undefined) return renderDocument(blocks(charts), format);
    // A note holds a command, which is never wrapped, so that it can be copied whole.
    return blocks()
      .map((block) => terminalText([block], block.kind === "note" ? Infinity : undefined))
      .join("\n\n");
  };
  deliver(await textOf(options), options);
  if (options.report === undefined) return;
  writeFile(options.report, `${await textOf({ format: "html" })}\n`);
  remark(`Wrote ${options.report}.`);
}
