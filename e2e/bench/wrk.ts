import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { tempFolder } from "../support/course";
import { compare } from "./measure";
import type { HttpRequest } from "./model-requests";

const SCRIPT = fileURLToPath(new URL("wrk.lua", import.meta.url));
const ROUNDS = 3;
const NO_WRK = `wrk is not installed. Get it with "apt install wrk" or "brew install wrk".`;

function onTheWire({ path, headers, body }: HttpRequest): string {
  const length = body && { "content-length": Buffer.byteLength(body) };
  const fields = Object.entries({ host: "127.0.0.1", ...headers, ...length });
  const lines = fields.map(([name, value]) => `${name}: ${value}\r\n`).join("");
  return `${body ? "POST" : "GET"} ${path} HTTP/1.1\r\n${lines}\r\n${body ?? ""}\0`;
}

/** Writes requests down as `wrk.lua` reads them, and gives the file. */
export function requestFile(requests: HttpRequest[]): string {
  const file = join(tempFolder(), "requests");
  writeFileSync(file, requests.map(onTheWire).join(""));
  return file;
}

async function wrk(url: string, file: string, seconds: number): Promise<number> {
  const flags = ["-t1", "-c16", `-d${seconds}s`, "-s", SCRIPT, url, "--", file];
  const { stdout } = await promisify(execFile)("wrk", flags).catch((error) => {
    throw error.code === "ENOENT" ? NO_WRK : error;
  });
  // Refusals are quick, and would flatter whoever made them.
  if (stdout.includes("Non-2xx")) throw new Error(`Requests were refused:\n${stdout}`);
  return Number(/Requests\/sec:\s*(\S+)/.exec(stdout)![1]);
}

/** Requests a second over 16 connections, for each server, once it has warmed up. */
export async function ratesOf<Side extends string>(
  loads: Record<Side, [server: { url: string }, file: string]>,
  { seconds } = { seconds: 2 },
): Promise<Record<Side, number>> {
  const entries = Object.entries<(typeof loads)[Side]>(loads);
  for (const [, [{ url }, file]] of entries) await wrk(url, file, seconds);
  const sides = entries.map(([name, [{ url }, file]]) => [name, () => wrk(url, file, seconds)]);
  return compare(ROUNDS, Object.fromEntries(sides));
}
