import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { LOOPBACK } from "../listen";

/** The addresses that reach a server: for one that listens everywhere, each that others can type. */
export function addressesOf(host: string, port: number): string[] {
  const own = () =>
    Object.values(networkInterfaces())
      .flatMap((entries) => entries ?? [])
      .filter(({ family, internal }) => family === "IPv4" && !internal)
      .map(({ address }) => address);
  const hosts = host === "0.0.0.0" || host === "::" ? [LOOPBACK, ...own()] : [host];
  return hosts.map((each) => `http://${isIPv6(each) ? `[${each}]` : each}:${port}/`);
}
