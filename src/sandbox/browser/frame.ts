/** Workers inherit this policy: they can reach no network, and load nothing themselves. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";
const ANSWER_MS = 1000;

// The frame only starts and ends workers; the page then talks to each over a port of its own.
const SCRIPT = `
  onmessage = ({ source, data: runner, ports: [control] }) => {
    if (source !== parent) return;
    onmessage = null;
    const url = URL.createObjectURL(new Blob([runner], { type: "text/javascript" }));
    const workers = new Map();
    control.onmessage = ({ data: { start, end }, ports }) => {
      if (start) workers.set(start, new Worker(url)).get(start).postMessage(null, ports);
      else if (end) workers.get(end).terminate(), workers.delete(end);
      else control.postMessage("alive");
    };
  };`;

/** A frame with no origin, and so with no way to the page's storage, in which workers live. */
class Frame {
  #element = document.createElement("iframe");
  #control: MessagePort;
  #lastId = 0;
  #workers = 0;
  #retired = false;
  /** Settles when the frame can start workers. */
  readonly loaded: Promise<void>;

  constructor(runner: Promise<string>) {
    const { port1, port2 } = new MessageChannel();
    this.#control = port1;
    const element = this.#element;
    element.sandbox.add("allow-scripts");
    element.hidden = true;
    element.title = "Sandbox";
    element.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${SCRIPT}</script>`;
    const shown = new Promise((resolve) => (element.onload = resolve));
    this.loaded = Promise.all([runner, shown]).then(([text]) =>
      element.contentWindow?.postMessage(text, "*", [port2]),
    );
    document.documentElement.append(element);
  }

  startWorker(): { port: MessagePort; end(): void } {
    const id = ++this.#lastId;
    const { port1, port2 } = new MessageChannel();
    this.#workers++;
    this.#control.postMessage({ start: id }, [port2]);
    return {
      port: port1,
      end: () => {
        port1.close();
        this.#control.postMessage({ end: id });
        this.#workers--;
        if (this.#retired) this.retire();
      },
    };
  }

  /** A worker that runs out of memory takes its frame with it, and no event says so. */
  hasDied(): Promise<boolean> {
    return new Promise((resolve) => {
      this.#control.addEventListener("message", () => resolve(false), { once: true });
      this.#control.start();
      this.#control.postMessage({});
      setTimeout(resolve, ANSWER_MS, true);
    });
  }

  /** Removes the frame once its last worker has ended. */
  retire(): void {
    this.#retired = true;
    if (this.#workers > 0) return;
    this.#control.close();
    this.#element.remove();
  }
}

/** The frame in which new workers start. One that cannot be relied on gives way to another. */
export class Frames {
  #runner?: Promise<string>;
  #current?: Frame;

  constructor(readonly loadAsset: (name: string) => Promise<string>) {}

  async open(): Promise<Frame> {
    const frame = (this.#current ??= new Frame((this.#runner ??= this.loadAsset("runner.js"))));
    await frame.loaded.catch((error) => {
      this.#runner = undefined;
      this.retire(frame);
      throw error;
    });
    return frame;
  }

  retire(frame = this.#current): void {
    frame?.retire();
    if (frame === this.#current) this.#current = undefined;
  }
}
