// Findings are written for the command line. The studio has questions and buttons in place of its commands and flags.
import type { Block } from "@fight/documents";

export const OVERPOWERED = "What is overpowered?";

const inStudioWords = (text: string): string =>
  text.replaceAll("`fight explore`", `“${OVERPOWERED}”`).replace(/ \(--[a-z-]+\)/g, "");

export function forStudio(blocks: readonly Block[]): Block[] {
  return blocks.map((block) =>
    block.kind === "list"
      ? {
          ...block,
          items: block.items.map((item) => (typeof item === "string" ? inStudioWords(item) : item)),
        }
      : block,
  );
}

export const leadsToSearch = (blocks: readonly Block[]): boolean =>
  blocks.some(
    (block) =>
      block.kind === "list" &&
      block.items.some((item) => typeof item === "string" && item.includes(OVERPOWERED)),
  );
