// Shows one of the league's own pages, laid out so that nothing scrolls sideways on a phone.
import { type Block, numberColumns, runsOf } from "@fight/documents";
import type { VNode } from "preact";
import { Blocks, Words } from "../ui/blocks.tsx";

type TableBlock = Block & { kind: "table" };

/** How many characters of figures fit on a phone beside a name, counting two for the gap before each column. */
const ROOM = 21;

/** Such a table is read down its columns, so it must not become a card for each row as others do. */
const isOfNames = (block: TableBlock): boolean =>
  !!block.styledRows?.some((row) => row.some((cell) => runsOf(cell).some(({ href }) => href)));

/** On a narrow screen, the columns that do not fit beside the name go on a line beneath it. */
function NamesTable({ block }: { block: TableBlock }): VNode {
  const { head, rows, styledRows = rows } = block;
  const isNumber = numberColumns(block);
  const name = head[0] === "#" ? 1 : 0;
  const widthOf = (column: number): number =>
    2 + Math.max(...[head, ...rows].map((row) => row[column]!.length));
  let [kept, used] = [name + 1, 0];
  while (kept < head.length && isNumber[kept] && (used += widthOf(kept)) <= ROOM) kept++;
  const kind = (column: number): string =>
    `${isNumber[column] && column !== name ? "number" : ""} ${column < kept ? "" : "when-wide"}`;
  return (
    <div class="names-table">
      <table>
        <thead>
          <tr>
            {head.map((cell, column) => (
              <th class={kind(column)}>{cell}</th>
            ))}
          </tr>
        </thead>
        {styledRows.map((row, at) => {
          const rest = [...row.keys()].filter((column) => column >= kept && rows[at]![column] !== "");
          return (
            <tbody>
              <tr>
                {row.map((cell, column) => (
                  <td class={kind(column)}>
                    <Words line={cell} />
                  </td>
                ))}
              </tr>
              {rest.length > 0 && (
                <tr class="when-narrow">
                  {name > 0 && <td />}
                  <td colSpan={kept - name}>
                    <dl>
                      {rest.map((column) => (
                        <div>
                          <dt class={head.length - kept === 1 && !isNumber[column] ? "unseen" : undefined}>
                            {head[column]}
                          </dt>
                          <dd>
                            <Words line={row[column]!} />
                          </dd>
                        </div>
                      ))}
                    </dl>
                  </td>
                </tr>
              )}
            </tbody>
          );
        })}
      </table>
    </div>
  );
}

/** A figure's HTML is the site's own drawing, in which users' text is already escaped. */
const figure = ({ html, text, caption }: Block & { kind: "figure" }): VNode => (
  <figure>
    <figcaption class="eyebrow">{caption}</figcaption>
    {/* A chart says nothing to a screen reader. A bracket has text, and links. */}
    <div aria-hidden={text === undefined} dangerouslySetInnerHTML={{ __html: html }} />
  </figure>
);

export function LeagueBlocks({ blocks }: { blocks: readonly Block[] }): VNode {
  const table = (block: TableBlock): VNode | undefined =>
    isOfNames(block) ? <NamesTable block={block} /> : undefined;
  return (
    <div class="league-blocks">
      <Blocks blocks={blocks} figure={figure} table={table} />
    </div>
  );
}
