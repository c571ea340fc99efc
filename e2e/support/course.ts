import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

export const BIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
/** The project's own course. */
export const LESSONS = fileURLToPath(new URL("../../lessons", import.meta.url));

/** A course's files by name, or the folder that holds them. */
export type CourseFiles = Record<string, string | Uint8Array> | string;

const cleanUps: (() => void)[] = [];
process.once("exit", () => cleanUps.forEach((cleanUp) => cleanUp()));

/** A folder that is removed when the tests end. */
export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "harness-school-"));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes a course, with a `course.yaml` unless one is given, and gives its folder. */
export function writeCourse(files: CourseFiles, folder?: string): string {
  if (typeof files === "string") return files;
  const all = folder ? files : { "course.yaml": "id: test\ntitle: Test course\n", ...files };
  folder ??= tempFolder();
  for (const [name, content] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs the real command to its end. */
export function cli(...args: string[]): Promise<{ code: number; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [BIN, ...args], (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    );
  });
}

/** Builds a course and gives the path of the result. */
export async function buildCourse(files: CourseFiles, flags: string[] = [], out?: string) {
  const name = flags.includes("--single-file") ? "course.html" : "course";
  out ??= join(tempFolder(), flags.includes("--scorm") ? "course.zip" : name);
  const { code, stderr } = await cli("build", writeCourse(files), "--out", out, ...flags);
  if (code !== 0) throw new Error(stderr);
  return out;
}

/** Starts `serve` or `dev` on a free port. `url` ends in a slash. */
export const startServer = (...args: string[]) => startServerOf(BIN, ...args);

export const startServerOf = (bin: string, ...args: string[]) => startServerWith({ bin }, ...args);

/** With `env`, the server gets those variables and no others. */
export async function startServerWith(
  { bin = BIN, env }: { bin?: string; env?: NodeJS.ProcessEnv },
  ...args: string[]
) {
  const child = spawn(process.execPath, [bin, ...args, "--port", "0"], { env });
  const exited = once(child, "exit");
  let errors = "";
  child.stderr.on("data", (chunk) => (errors += chunk));
  cleanUps.push(() => child.kill());

  for await (const line of createInterface({ input: child.stdout })) {
    const url = /http:\S+\//.exec(line)?.[0];
    if (!url) continue;
    // A server that goes on printing would block once the pipe was full.
    setImmediate(() => child.stdout.resume());
    return { url, close: async () => void (child.kill() && (await exited)) };
  }
  throw new Error(`The server did not start: ${errors}`);
}

/** Builds a course as a folder and serves it. `rebuild` changes some files and builds it again. */
export async function serveCourse(files: CourseFiles, flags: string[] = []) {
  const folder = writeCourse(files);
  const out = join(tempFolder(), "course");
  const rebuild = async (changes: CourseFiles) => {
    await buildCourse(writeCourse(changes, folder), flags, out);
    // The real worker would copy the whole course in every test, and hide requests from `route`.
    writeFileSync(join(out, "service-worker.js"), "");
  };
  await rebuild({});
  return { ...(await startServer("serve", out)), folder, out, rebuild };
}

/** Builds a course as one file and gives its `file:` address. */
export async function singleFileCourse(files: CourseFiles, flags: string[] = []): Promise<string> {
  return pathToFileURL(await buildCourse(files, ["--single-file", ...flags])).href;
}
