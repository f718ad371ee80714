// Shows a document. Its text is never markup.
import { type Block, type Line, numberColumns, runsOf } from "@fight/documents";
import type { ComponentChildren, VNode } from "preact";
import "./blocks.css";

const tags = { bold: "strong", italic: "em", code: "code" } as const;

/** `found` must have one group, around the whole of it. */
function marked(text: string, found?: RegExp): ComponentChildren {
  return found ? text.split(found).map((part, at) => (at % 2 === 1 ? <mark>{part}</mark> : part)) : text;
}

export function Words({ line, found }: { line: Line; found?: RegExp }): VNode {
  const runs = runsOf(line).map(({ text, style, href }) => {
    if (href?.startsWith("#/")) return <a href={href}>{marked(text, found)}</a>;
    const Tag = style && tags[style];
    return Tag ? <Tag>{marked(text, found)}</Tag> : marked(text, found);
  });
  return <>{runs}</>;
}

function Table({ block, found }: { block: Block & { kind: "table" }; found?: RegExp }): VNode {
  const isNumber = numberColumns(block);
  const kind = (column: number): string | undefined => (isNumber[column] ? "number" : undefined);
  // On a narrow screen, each row of a table with many columns or long cells becomes a card.
  const isWide =
    block.head.length > 4 || block.rows.some((row) => row.length > 2 && row.join("").length > 50);
  return (
    <div class="table-frame">
      <table class={isWide ? "wide" : undefined}>
        <thead>
          <tr>
            {block.head.map((cell, column) =>
              cell ? <th class={kind(column)}>{marked(cell, found)}</th> : <td />,
            )}
          </tr>
        </thead>
        <tbody>
          {(block.styledRows ?? block.rows).map((row, at) => (
            <tr>
              {row.map((cell, column) => (
                <td class={kind(column)} data-label={block.head[column]}>
                  {block.rows[at]![column] !== "" && <Words line={cell} found={found} />}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface BlocksProps {
  readonly blocks: readonly Block[];
  /** Draws a figure. Without this, figures are left out. */
  readonly figure?: (block: Block & { kind: "figure" }) => ComponentChildren;
  /** Draws a table in its own way, or gives nothing to leave it as usual. */
  readonly table?: (block: Block & { kind: "table" }) => VNode | undefined;
  /** Text to mark, as a pattern with one group around the whole of it. */
  readonly found?: RegExp;
}

export function Blocks({ blocks, figure, table, found }: BlocksProps): VNode {
  const shown = (block: Block): ComponentChildren => {
    switch (block.kind) {
      case "heading": {
        const Tag = `h${block.level}` as const;
        return <Tag>{marked(block.text, found)}</Tag>;
      }
      case "list":
        return (
          <ul>
            {block.items.map((line) => (
              <li>
                <Words line={line} found={found} />
              </li>
            ))}
          </ul>
        );
      case "table":
        return table?.(block) ?? <Table block={block} found={found} />;
      case "figure":
        return figure?.(block);
      default:
        return (
          <p class={block.kind}>
            {block.lines.map((line, at) => [at > 0 && <br />, <Words line={line} found={found} />])}
          </p>
        );
    }
  };
  return <div class="blocks">{blocks.map(shown)}</div>;
}
