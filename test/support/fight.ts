import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { onTestFinished } from "vitest";
import { root } from "../../scripts/bundle.js";

export { root };
export const command = path.join(root, "dist", "fight.js");

/** A folder holding these files, removed when the test ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  // The command looks for a file's game in the folders beside it, so this one has no neighbours to be read.
  const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "fight-")));
  const folder = path.join(parent, "work");
  fs.mkdirSync(folder, 0o700);
  // A test that runs the command as another user must be able to let that user in.
  fs.chmodSync(parent, 0o711);
  onTestFinished(() => {
    try {
      fs.rmSync(parent, { recursive: true, force: true });
    } catch (error) {
      // Windows removes no open file, and SQLite's driver holds a closed league until memory is next collected.
      if (process.platform !== "win32") throw error;
    }
  });
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

interface Options {
  /** An empty folder, unless one is given. */
  cwd?: string;
  input?: string | Uint8Array;
  env?: Record<string, string | undefined>;
}

type Result = { status: number | null; stdout: string; stderr: string };

const environment = (env: Options["env"]) => ({
  ...process.env,
  FORCE_COLOR: undefined,
  NO_COLOR: undefined,
  ...env,
});

/** Runs the built command as a process of its own. Starting one is slow, so this is for end-to-end tests. */
export function fightProcess(args: string[], { cwd = folderWith(), input = "", env }: Options = {}): Result {
  const { status, stdout, stderr } = spawnSync(process.execPath, [command, ...args], {
    cwd,
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    env: environment(env),
  });
  return { status, stdout, stderr };
}

/** Node reads these as a process starts, so a thread cannot have its own. */
const READ_AT_START = /^(TZ|LANG|LC_.*|NODE_.*)$/;
const HANG_MS = 120_000;

let thread: ReturnType<typeof startThread> | undefined;

function startThread() {
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(new URL("command-thread.js", import.meta.url), {
    workerData: { command, port: port2 },
    transferList: [port2],
    execArgv: [],
    // Otherwise Node asks the thread for output from the streams that it has replaced.
    stdout: true,
    stderr: true,
  });
  worker.unref();
  return { worker, port: port1 };
}

/** Runs the built command inside this process, and waits for it. It gives what `fightProcess` would. */
export function fight(args: string[], { cwd = folderWith(), input = "", env = {} }: Options = {}): Result {
  if (Object.keys(env).some((name) => READ_AT_START.test(name)))
    return fightProcess(args, { cwd, input, env });
  const { worker, port } = (thread ??= startThread());
  const before = process.cwd();
  process.chdir(cwd);
  try {
    // Each run has its own signal, so that a late one from the last run cannot end this wait.
    const done = new Int32Array(new SharedArrayBuffer(4));
    port.postMessage({ args, input, env: environment(env), done });
    if (Atomics.wait(done, 0, 0, HANG_MS) !== "timed-out") return receiveMessageOnPort(port)!.message;
    thread = undefined;
    void worker.terminate();
    throw new Error(`fight ${args.join(" ")} did not end.`);
  } finally {
    process.chdir(before);
  }
}
