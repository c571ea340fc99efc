import { InvalidArgumentError } from "commander";
import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";

export const LOOPBACK = "127.0.0.1";

/** Longer than clients keep a connection idle, so that none is closed as it is being reused. */
export const KEEP_ALIVE_MS = 120_000;

export interface Address {
  host?: string;
  port?: number;
}

/** Reads the value of a `--port` option. */
export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number up to 65535; 0 picks a free one.");
}

/**
 * Starts a server and gives its port. A port that the user named is used or fails; without one, the
 * usual port is tried, then the next ones.
 */
export async function listen(
  server: Server,
  { host = LOOPBACK, port }: Address,
  usualPort: number,
): Promise<number> {
  try {
    await once(server.listen(port ?? usualPort, host), "listening");
    return (server.address() as AddressInfo).port;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "EADDRINUSE") throw cause;
    if (port === undefined) return listen(server, { host }, usualPort + 1);
    throw new Error(`Port ${port} is taken. Stop what is using it, or give another --port.`, {
      cause,
    });
  }
}
