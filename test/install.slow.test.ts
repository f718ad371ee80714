// Installs the project as its users do, away from the checkout. Installing from git takes minutes, so that runs
// only with ALL_INSTALLS=1, and it takes the last commit.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith, root } from "./support/fight.ts";
import { npm, tarballIn } from "./support/tarball.ts";

const sources = {
  tarball: tarballIn,
  git: () => `git+${pathToFileURL(root).href.replace(/\/$/, "")}`,
};

const installs = [
  ["tarball", "local"],
  ["tarball", "global"],
  ...(process.env.ALL_INSTALLS
    ? [
        ["git", "local"],
        ["git", "global"],
      ]
    : []),
];

test.each(installs)(
  "from a %s, a %s install plays, simulates, keeps a league and serves an editor",
  { timeout: 900_000 },
  (source, scope) => {
    const home = folderWith({ "project/package.json": "{}" });
    const project = path.join(home, "project");
    npm(
      `install --no-audit --no-fund ${scope === "global" ? `--global --prefix "${project}"` : ""} "${sources[source](home)}"`,
      project,
    );
    const bin = scope === "local" ? ["node_modules", ".bin"] : process.platform === "win32" ? [] : ["bin"];
    const cwd = folderWith({ "ada.yaml": "name: Ada\n" });
    const fight = (words: string, input = "") => {
      const { status, stdout, stderr } = spawnSync(`"${path.join(project, ...bin, "fight")}" ${words}`, {
        cwd,
        input,
        shell: true,
        encoding: "utf8",
      });
      expect({ words, status, stderr: status === 0 ? "" : stderr }).toEqual({ words, status: 0, stderr: "" });
      return stdout;
    };

    for (const rules of ["destiny", "rules/destiny.fight"])
      expect(fight(`play ${rules} --auto --seed 1 --json`)).toMatch(/"type":"end".*\n$/);
    expect(JSON.parse(fight("sim arena --matches 5000 --threads 2 --json")).matches).toBe(5000);
    fight("league new arena");
    fight("league join ada.yaml --player ann");
    expect(JSON.parse(fight("league standings --json"))).toMatchObject([{ name: "Ada", wins: 0 }]);
    expect(fight("new pit")).toContain("Wrote pit.fight");
    const frame = (message) =>
      `Content-Length: ${JSON.stringify({ jsonrpc: "2.0", ...message }).length}\r\n\r\n${JSON.stringify({ jsonrpc: "2.0", ...message })}`;
    const conversation = [
      { id: 1, method: "initialize", params: { processId: null, rootUri: null, capabilities: {} } },
      { id: 2, method: "shutdown" },
      { method: "exit" },
    ];
    return serves(path.join(project, ...bin, "fight"), conversation.map(frame), cwd);
  },
);

/** Sends each message once the one before has been answered. */
async function serves(command: string, messages: string[], cwd: string) {
  const server = spawn(`"${command}" lsp --stdio`, { cwd, shell: true });
  let output = "";
  server.stdout.on("data", (chunk) => {
    output += chunk;
    if (output.includes(`"id":${3 - messages.length}`)) server.stdin.write(messages.shift() ?? "");
  });
  server.stdin.write(messages.shift());
  await once(server, "exit");
  expect(output).toContain('"hoverProvider":true');
}
