import type { ServerResponse } from "node:http";
import type { Receiver } from "../../sim/network/receiver";
import type { WireReply } from "../../sim/wire";
import type { HeaderMap } from "../../trace/events";

/** Puts what the simulated network delivers onto a real connection. */
export class HttpReceiver implements Receiver {
  constructor(
    private readonly response: ServerResponse,
    private readonly onError: (error: unknown) => void,
  ) {}

  reply({ status, headers, body }: WireReply): void {
    headers["content-length"] = String(Buffer.byteLength(body));
    if (this.#writeHead(status, headers)) this.response.end(body);
  }

  open(status: number, headers: HeaderMap): void {
    if (this.#writeHead(status, headers)) this.response.flushHeaders();
  }

  write(bytes: Uint8Array): void {
    this.response.write(bytes);
  }

  close(): void {
    this.response.end();
  }

  fail(): void {
    this.response.destroy();
  }

  /** Costs this request its connection, and leaves the server running. */
  crash(error: unknown): void {
    this.onError(error);
    this.fail();
  }

  /** A setup can name a header that HTTP cannot carry. */
  #writeHead(status: number, headers: HeaderMap): boolean {
    try {
      this.response.writeHead(status, headers);
      return true;
    } catch (error) {
      this.crash(error);
      return false;
    }
  }
}
