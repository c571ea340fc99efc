type Init = Iterable<string[]> | Record<string, string>;

function validName(name: string): string {
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return String(name).toLowerCase();
  throw new TypeError(`"${name}" is an invalid header name.`);
}

function validValue(value: string): string {
  const trimmed = String(value).replace(/^[\t\n\r ]+|(?<![\t\n\r ])[\t\n\r ]+$/g, "");
  if (!/[\0\r\n\u0100-\uffff]/.test(trimmed)) return trimmed;
  throw new TypeError("A header value cannot hold a line break, or a character outside Latin-1.");
}

/** Node's own would load its whole HTTP client, which doubles the time that a worker takes to start. */
export class Headers {
  #values = new Map<string, string>();

  constructor(init?: Init | null) {
    if (!init) return;
    const pairs = Symbol.iterator in init ? init : Object.entries(init);
    for (const [name, value] of pairs) this.append(name!, value!);
  }

  append(name: string, value: string): void {
    const earlier = this.get(name);
    this.set(name, earlier === null ? value : `${earlier}, ${validValue(value)}`);
  }

  set(name: string, value: string): void {
    this.#values.set(validName(name), validValue(value));
  }

  get(name: string): string | null {
    return this.#values.get(validName(name)) ?? null;
  }

  has(name: string): boolean {
    return this.#values.has(validName(name));
  }

  delete(name: string): void {
    this.#values.delete(validName(name));
  }

  getSetCookie(): string[] {
    return this.get("set-cookie")?.split(/, (?=[^\s;=]+=)/) ?? [];
  }

  entries() {
    return [...this.#values].sort(([a], [b]) => (a < b ? -1 : 1)).values();
  }

  keys() {
    return Array.from(this, ([name]) => name).values();
  }

  values() {
    return Array.from(this, ([, value]) => value).values();
  }

  forEach(visit: (value: string, name: string, headers: Headers) => void, self?: unknown): void {
    for (const [name, value] of this) visit.call(self, value, name, this);
  }

  [Symbol.iterator]() {
    return this.entries();
  }
}
