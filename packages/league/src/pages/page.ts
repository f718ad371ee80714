import { type Block, type Format, jsonText, renderDocument } from "@fight/documents";
import { type Cell, writeCsv } from "../exchange/csv.ts";

/** One page of the league, three ways: as a document, as JSON, and as rows of CSV. */
export interface Page {
  readonly blocks: readonly Block[];
  /** The same blocks with charts among them, for HTML. The library that draws them is slow to load. */
  readonly illustrated?: () => Promise<readonly Block[]>;
  readonly json: unknown;
  /** The first row is the heading. */
  readonly rows: readonly (readonly Cell[])[];
}

export interface PageOptions {
  /** For the organiser's eyes: includes `secret` fields. */
  readonly secrets?: boolean;
  /** For a page that is part of a site. Such a page also leaves out where files are on the organiser's machine. */
  readonly links?: Links;
  /** A wide bracket is also drawn narrow. The style sheet must hide either `.when-wide` or `.when-narrow`. */
  readonly forPhones?: boolean;
}

/** The addresses of a site's pages. Each gives nothing where there is no page. */
export interface Links {
  character(name: string): string | undefined;
  event(name: string): string | undefined;
  entry(number: number): string | undefined;
}

export async function renderPage(
  page: Page,
  format: Format | "csv" | "json",
  options?: Parameters<typeof renderDocument>[2],
): Promise<string> {
  if (format === "json") return jsonText(page.json);
  if (format === "csv") return writeCsv(page.rows);
  return renderDocument((format === "html" && (await page.illustrated?.())) || page.blocks, format, options);
}
