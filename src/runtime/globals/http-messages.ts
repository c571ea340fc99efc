import { Body } from "./body";
import { Headers } from "./headers";

const INSPECT = Symbol.for("nodejs.util.inspect.custom");
const BODILESS_STATUSES = [204, 205, 304];
const USUAL_METHODS = /^(get|head|post|put|delete|options)$/i;

const bodies = new WeakMap<HttpMessage, Body>();
export const bodyOf = (message: HttpMessage) => bodies.get(message)!;

/** Unlike a browser's own messages, these keep every header that they are given, as Node's do. */
abstract class HttpMessage {
  readonly headers: Headers;

  constructor(content: BodyInit | null | undefined, headers: HeadersInit | undefined) {
    const body = new Body(content);
    bodies.set(this, body);
    this.headers = new Headers(headers);
    if (body.type && !this.headers.has("content-type")) this.headers.set("content-type", body.type);
  }

  get body() {
    return bodyOf(this).stream;
  }

  get bodyUsed() {
    return bodyOf(this).used;
  }

  text() {
    return bodyOf(this).text();
  }

  async json() {
    return JSON.parse(await this.text());
  }

  bytes() {
    return bodyOf(this).bytes();
  }

  async arrayBuffer() {
    return (await this.bytes()).buffer;
  }

  async blob() {
    return new Blob([await this.bytes()], { type: this.headers.get("content-type") ?? "" });
  }

  async formData() {
    if (this.headers.get("content-type")?.includes("multipart")) {
      throw new TypeError("Multipart bodies cannot be parsed here. Read them with text().");
    }
    const form = new FormData();
    for (const [name, value] of new URLSearchParams(await this.text())) form.append(name, value);
    return form;
  }
}

export class Request extends HttpMessage {
  readonly method: string;
  readonly url: string;
  readonly redirect: RequestRedirect;
  #signal?: AbortSignal | null;

  constructor(input: string | URL | Request, init: RequestInit | null = {}) {
    const from = input instanceof Request ? input : undefined;
    const body = init?.body ?? (from && bodyOf(from).clone());
    super(body, init?.headers ?? from?.headers);
    const url = from?.url ?? String(input);
    if (!URL.canParse(url)) throw new TypeError(`Failed to parse URL from ${url}`);
    const method = init?.method ?? from?.method ?? "GET";
    this.method = USUAL_METHODS.test(method) ? method.toUpperCase() : method;
    if (body != null && (this.method === "GET" || this.method === "HEAD")) {
      throw new TypeError("Request with GET/HEAD method cannot have body.");
    }
    this.url = new URL(url).href;
    this.redirect = init?.redirect ?? from?.redirect ?? "follow";
    this.#signal = init?.signal ?? from?.signal;
    if (this.#signal && !(this.#signal instanceof AbortSignal)) {
      throw new TypeError("Expected signal to be an instance of AbortSignal.");
    }
  }

  get signal(): AbortSignal {
    return (this.#signal ??= new AbortController().signal);
  }

  clone(): Request {
    return new Request(this);
  }
}

export class Response extends HttpMessage {
  readonly status: number;
  readonly statusText: string;
  readonly ok: boolean;
  redirected = false;
  url = "";

  constructor(body?: BodyInit | null, init: ResponseInit | null = {}) {
    super(body, init?.headers);
    this.status = Number(init?.status ?? 200);
    if (!(this.status >= 200 && this.status <= 599)) {
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    }
    if (body != null && !Response.allowsBody(this.status)) {
      throw new TypeError(`A response with status ${this.status} cannot have a body.`);
    }
    this.statusText = init?.statusText ?? "";
    this.ok = this.status < 300;
  }

  static allowsBody(status: number): boolean {
    return !BODILESS_STATUSES.includes(status);
  }

  static json(value: unknown, init: ResponseInit = {}): Response {
    const text = JSON.stringify(value);
    if (text === undefined) throw new TypeError("Value is not JSON serializable");
    const headers = new Headers(init.headers);
    if (!headers.has("content-type")) headers.set("content-type", "application/json");
    return new Response(text, { ...init, headers });
  }

  static redirect(url: string | URL, status = 302): Response {
    return new Response(null, { status, headers: { location: new URL(url).href } });
  }

  clone(): Response {
    const { url, redirected } = this;
    return Object.assign(new Response(bodyOf(this).clone(), this), { url, redirected });
  }
}

/** Browsers keep these objects' contents where the console's printer cannot see them. */
export function installWebPrinting(): void {
  type Print = (value: unknown, options: unknown) => string;
  const show = <T>(prototype: T & object, name: string, contents: (value: T) => object) =>
    Object.defineProperty(prototype, INSPECT, {
      value(this: T, _depth: number, options: unknown, print: Print) {
        return `${name} ${print(contents(this), options)}`;
      },
    });
  show(Headers.prototype, "Headers", Object.fromEntries);
  show(URLSearchParams.prototype, "URLSearchParams", Object.fromEntries);
  show(URL.prototype, "URL", ({ href, origin, pathname, search }) => ({
    href,
    origin,
    pathname,
    search,
  }));
  show(AbortSignal.prototype, "AbortSignal", ({ aborted }) => ({ aborted }));
  Object.defineProperty(DOMException.prototype, INSPECT, {
    value(this: DOMException) {
      return `DOMException [${this.name}]: ${this.message}`;
    },
  });
}
