// Phones, each with a browser of its own, on a site that the built command serves.
import { spawn } from "node:child_process";
import { once } from "node:events";
import readline from "node:readline";
import { expect, onTestFinished } from "vitest";
import { sharedBrowser } from "../support/browser.ts";
import { command, folderWith } from "../support/fight.ts";
import { button, PHONE } from "../web/support.ts";

/** `restart` kills it, and starts it again at the same address. */
export async function served(args: string[], { cwd = folderWith(), program = command } = {}) {
  let [child, errors] = [undefined, ""];
  const start = async (port: string) => {
    child = spawn(process.execPath, [program, "serve", ...args, "--port", port, "--json"], { cwd });
    child.stderr.on("data", (data) => (errors += data));
    return JSON.parse((await once(readline.createInterface(child.stdout), "line"))[0]);
  };
  const site = await start("0");
  onTestFinished(() => {
    child.kill("SIGKILL");
    expect(errors.replace(/.* exists, so .*\n/g, "")).toBe("");
  });
  const restart = async () => {
    child.kill("SIGKILL");
    await once(child, "exit");
    await start(new URL(site.url).port);
  };
  return { ...site, cwd, restart };
}

/** The test fails if the page asks another host for anything, breaks its content policy or has an error. */
export async function phoneAt(address: string, options = {}) {
  const context = await (await sharedBrowser()).newContext({ ...PHONE, reducedMotion: "reduce", ...options });
  const faults: string[] = [];
  context.setDefaultTimeout(40_000);
  context.on("request", (request) => {
    if (!request.url().startsWith(new URL(address).origin) && !/^(blob|data):/.test(request.url()))
      faults.push(request.url());
  });
  // A refusal, and a line that is down, are the app's to handle.
  context.on("console", (message) => {
    if (message.type() === "error" && !/^(Failed to load resource|WebSocket connection)/.test(message.text()))
      faults.push(message.text());
  });
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

export async function joined(link: string, name: string, options = {}) {
  const page = await phoneAt(link, options);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join").click();
  await page.waitForURL(/#\/(you|organise)$/);
  return page;
}

export async function invitationFrom(organiser) {
  await button(organiser, "Invite players").click();
  const link = await organiser.getByRole("textbox", { name: "The link" }).inputValue();
  await button(organiser, "Close").click();
  return link;
}

export const inDialog = (page, name: string) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true });
