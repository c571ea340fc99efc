import { FormData, formDataToBlob } from "formdata-polyfill/esm.min.js";
import { world } from "../world/current";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

type Bytes = Uint8Array<ArrayBuffer>;

/**
 * The content of a request or response. Native bodies are read on real tasks, and so can lose a
 * race against a virtual timer. This one is read in microtasks alone.
 */
export class Body {
  /** The content type that the content implies. */
  readonly type?: string;
  #content: string | Bytes | ReadableStream<Bytes> | null;
  #used = false;

  constructor(init: BodyInit | null | undefined) {
    if (init === null || init === undefined) {
      this.#content = null;
    } else if (init instanceof ReadableStream) {
      this.#content = init as ReadableStream<Bytes>;
    } else if (ArrayBuffer.isView(init)) {
      this.#content = new Uint8Array(init.buffer, init.byteOffset, init.byteLength).slice();
    } else if (init instanceof ArrayBuffer) {
      this.#content = new Uint8Array(init.slice(0));
    } else if (init instanceof Blob || init instanceof FormData) {
      const blob = init instanceof Blob ? init : formDataToBlob(init);
      this.type = blob.type;
      this.#content = blob.stream();
    } else {
      const isForm = init instanceof URLSearchParams;
      this.type = `${isForm ? "application/x-www-form-urlencoded" : "text/plain"};charset=UTF-8`;
      this.#content = String(init);
    }
  }

  get used(): boolean {
    return this.#used || (this.#content instanceof ReadableStream && this.#content.locked);
  }

  /** The text, where it can be had without waiting. */
  get textNow(): string | undefined {
    const content = this.#content ?? "";
    if (content instanceof ReadableStream) return undefined;
    return typeof content === "string" ? content : decoder.decode(content);
  }

  get stream(): ReadableStream<Bytes> | null {
    const content = this.#content;
    if (content === null || content instanceof ReadableStream) return content;
    return (this.#content = streamOf(
      typeof content === "string" ? encoder.encode(content) : content,
    ));
  }

  clone(): BodyInit | null {
    this.#assertUnused();
    if (!(this.#content instanceof ReadableStream)) return this.#content;
    const [kept, given] = this.#content.tee();
    this.#content = kept;
    return given;
  }

  async text(): Promise<string> {
    const text = this.textNow;
    if (text === undefined) return decoder.decode(await this.bytes());
    this.#use();
    return text;
  }

  async bytes(): Promise<Bytes> {
    this.#use();
    const chunks: Bytes[] = [];
    const reader = this.stream?.getReader();
    for (let next; (next = await reader?.read()) && !next.done;) chunks.push(next.value);
    return Uint8Array.from(Buffer.concat(chunks));
  }

  #use(): void {
    this.#assertUnused();
    this.#used = this.#content !== null;
  }

  #assertUnused(): void {
    if (this.used) throw new TypeError("Body is unusable: Body has already been read");
  }
}

export function streamOf(content: Bytes | Promise<ArrayBuffer>): ReadableStream<Bytes> {
  return new ReadableStream({
    async start(controller) {
      const bytes = content instanceof Uint8Array ? content : new Uint8Array(await content);
      if (bytes.length > 0) controller.enqueue(bytes);
      controller.close();
    },
  });
}

/** Makes a `Blob`'s readers take no virtual time. */
export function installBlob(): void {
  const { arrayBuffer } = Blob.prototype;
  Object.assign(Blob.prototype, {
    arrayBuffer(this: Blob) {
      return world.hold(arrayBuffer.call(this));
    },
    async bytes(this: Blob) {
      return new Uint8Array(await this.arrayBuffer());
    },
    async text(this: Blob) {
      return decoder.decode(await this.arrayBuffer());
    },
    stream(this: Blob) {
      return streamOf(this.arrayBuffer());
    },
  });
}
