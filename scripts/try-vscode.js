// Installs the extension in a real VS Code (code-server) and uses it as an author would, through a browser.
// Needs `code-server` and `chromium` on the PATH.
// Usage: node scripts/try-vscode.js [SCREENSHOT.png]
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";
import { root } from "./bundle.js";

const rules = `game "The Pit"

## The total that lands a blow.
setting target: 2..12 = 8

endings knockout

character
  hp = 6
  status "{hp} HP"

sample Ada
sample Bo

question brave "Swing wildly?"
  yes/no

match
  repeat
    round
    for f in fighters
      swing(f, if ask brave of f then 3 else 2)

rule swing(f, damage: number)
  if f rolls 2d6 + 1 >= target
    f.opponent.hp -= damage
  if f.opponent.hp <= 0
    win f by knockout

example "A seven lands"
  dice 3, 4
  play swing(Ada, 2)
  expect Bo.hp is 4

example "A six misses"
  dice 3, 3
  play swing(Ada, 2)
  expect Bo.hp is 4
`;

function onPath(name) {
  const found = process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));
  if (found) return found;
  console.error(`This needs ${name} on the PATH.`);
  process.exit(2);
}

async function startEditor(temporary) {
  const settings = path.join(temporary, "data", "User", "settings.json");
  fs.mkdirSync(path.dirname(settings), { recursive: true });
  fs.writeFileSync(
    settings,
    JSON.stringify({
      "workbench.startupEditor": "none",
      "workbench.secondarySideBar.defaultVisibility": "hidden",
      "chat.disableAIFeatures": true,
      "editor.minimap.enabled": false,
      "files.autoSave": "off",
      "testing.automaticallyOpenPeekView": "never",
      "testing.automaticallyOpenTestResults": "neverOpen",
      // The other renderer draws on a canvas, where no text can be read.
      "terminal.integrated.gpuAcceleration": "off",
    }),
  );
  const vsix = path.join(temporary, "fight.vsix");
  execFileSync(process.execPath, [path.join(root, "scripts", "vsix.js"), vsix]);
  const places = { config: "config.yaml", "user-data-dir": "data", "extensions-dir": "extensions" };
  const own = Object.entries(places).flatMap(([option, name]) => [`--${option}`, path.join(temporary, name)]);
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: temporary };
  execFileSync(codeServer, [...own, "--install-extension", vsix], { env });
  const flags =
    "--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check --disable-workspace-trust";
  const editor = spawn(codeServer, [...own, ...flags.split(" ")], { env, detached: true });
  const address = await new Promise((resolve, reject) => {
    editor.stdout.on("data", (data) => {
      const [, url] = /listening on (http:\S+)/.exec(data) ?? [];
      if (url) resolve(url);
    });
    editor.on("exit", () => reject(new Error("code-server ended before it was ready.")));
  });
  return { editor, address };
}

async function use(page, folder) {
  const { keyboard } = page;
  const see = (selector, text) =>
    page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
  const line = (text) => page.locator(".view-line").filter({ hasText: text }).first();
  const step = async (title, act) => {
    await act();
    console.log(`ok ${title}`);
  };
  const command = async (title) => {
    await keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(`>${title}`);
    await page.locator(".quick-input-list .monaco-list-row").filter({ hasText: title }).first().click();
  };
  const endOf = async (text) => {
    await line(text).click({ position: { x: 4, y: 8 } });
    await keyboard.press("End");
  };
  const seeInPage = async (text) => {
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await page.waitForTimeout(500)) {
      for (const frame of page.frames().slice(1))
        if (
          await frame
            .getByText(text)
            .count()
            .catch(() => 0)
        )
          return;
    }
    assert.fail(`No page shows ${text}`);
  };

  await step("the chance of a roll is shown in its line", async () => {
    await page.locator(".explorer-folders-view").getByText("pit.fight").click();
    await see(".view-line", "58.3%");
  });
  await step("a mistake is marked as it is typed", async () => {
    await endOf(/-=.damage/);
    await keyboard.press("Backspace");
    await page.locator(".squiggly-error").first().waitFor();
    await command("Go to Next Problem (Error, Warning, Info)");
    await see(".marker-widget", "Did you mean `damage`?");
    await keyboard.press("Escape");
  });
  await step("its quick fix mends it", async () => {
    // The editor drops a request for fixes that is made while it is still looking for them by itself.
    await page.locator('[class*="codicon-gutter-lightbulb"], .lightBulbWidget').first().waitFor();
    await keyboard.press("Control+.");
    await see(".action-widget", /Change .?damag.? to .?damage/);
    await keyboard.press("Enter");
    await page.locator(".squiggly-error").first().waitFor({ state: "detached" });
    await see(".view-line", /-=.damage/);
  });
  await step("examples run from the gutter, and a failure marks its line", async () => {
    const arrows = page.locator(".testing-run-glyph");
    await arrows.nth(1).waitFor();
    await arrows.nth(0).click();
    await page.locator(".testing-run-glyph.codicon-testing-passed-icon").waitFor();
    await page.locator(".testing-run-glyph.codicon-testing-run-icon").click();
    await see(".monaco-editor", /to.be.4,.but.it.is.6/);
    await command("Testing: Focus on Test Explorer View");
    await page.locator(".test-explorer .monaco-tl-twistie.collapsed").click();
    await see(".test-explorer", "A six misses");
  });
  await step("hovering on dice shows their odds", async () => {
    await line("2d6").getByText("2d6").hover();
    await see(".monaco-hover", "3 to 13, average 8");
    await see(".monaco-hover", "1/36");
    if (screenshot) await page.screenshot({ path: screenshot });
  });
  await step("a new line is indented, and completion knows the fields", async () => {
    await endOf(/<=.0/);
    await keyboard.press("Enter");
    await keyboard.type("f.opponent.");
    await see(".suggest-widget .monaco-list-row.focused", "hp");
    await keyboard.press("Tab");
    await keyboard.type(" = 0");
    await keyboard.press("Control+s");
    await page.locator(".tab.dirty").waitFor({ state: "detached" });
    assert.match(fs.readFileSync(path.join(folder, "pit.fight"), "utf8"), /<= 0\n {4}f\.opponent\.hp = 0\n/);
  });
  await step("the rulebook is previewed", async () => {
    await command("Fight: Preview the Rulebook");
    await seeInPage("The total that lands a blow.");
  });
  await step("the game is played in a terminal", async () => {
    await command("Fight: Play This Game");
    await see(".xterm-rows", /Swing.wildly/);
    await keyboard.type("yes\n");
    await see(".xterm-rows", "2d6");
    await keyboard.press("Control+c");
    await see(".xterm-rows", /Press.Enter.to.close/);
    await keyboard.press("Enter");
    await page.locator(".xterm-rows").waitFor({ state: "detached" });
    await page.locator(".tab").filter({ hasText: "pit.fight" }).click();
  });
  await step("the balance report is shown", async () => {
    await command("Fight: Show the Balance Report");
    await see(".tab", "The Pit: balance");
    await seeInPage(/wins/i);
  });
  await step("the report of strong play is shown", async () => {
    await page.locator(".tab").filter({ hasText: "pit.fight" }).click();
    await command("Fight: Find What Is Overpowered");
    await page.locator(".quick-input-list .monaco-list-row").filter({ hasText: "A first look" }).click();
    await see(".tab", "The Pit: strong play");
    await seeInPage(/with quick effort/);
  });
  await step("a new game is written and opened", async () => {
    await command("Fight: New Game");
    await see(".quick-input-widget", "What is the game called?");
    await keyboard.type("Mud Fight\n");
    await see(".view-line", /game."Mud.Fight"/);
  });
}

const PATIENCE = 120_000;
const screenshot = process.argv[2];
const [codeServer, executablePath] = ["code-server", "chromium"].map(onPath);
const temporary = fs.mkdtempSync(path.join(os.tmpdir(), "fight-vscode-"));
const folder = path.join(temporary, "my games");
fs.mkdirSync(folder);
fs.writeFileSync(path.join(folder, "pit.fight"), rules);
let editor, address, browser, page;
try {
  ({ editor, address } = await startEditor(temporary));
  browser = await chromium.launch({
    executablePath,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  page.setDefaultTimeout(PATIENCE);
  await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
  await use(page, folder);
} catch (error) {
  const picture = path.join(os.tmpdir(), "fight-vscode-failure.png");
  if (page)
    await page.screenshot({ path: picture }).then(() => console.error(`The editor is shown in ${picture}.`));
  throw error;
} finally {
  await browser?.close();
  // The editor has processes of its own, which share its group.
  if (editor) {
    process.kill(-editor.pid);
    await once(editor, "exit");
  }
  fs.rmSync(temporary, { recursive: true, force: true, maxRetries: 5 });
}
