import type { SourceLine } from "../../trace/events";
import { MAIN } from "../program";
import { world } from "../world/current";

const SCHEME = "sandbox:///";
const ENGINE_FRAME = /sandbox:\/\/\/([^\s:]+):(\d+)/g;
const OWN_FRAME = /^ {4}at (.+):(\d+)$/gm;

/** The `sourceURL` that marks a script as one of the program's own files. */
export function sourceUrl(file: string): string {
  return SCHEME + encodeURIComponent(file).replaceAll("'", "%27");
}

function linesIn(engineStack: string): SourceLine[] {
  return Array.from(engineStack.matchAll(ENGINE_FRAME), ([, file = "", line]) => ({
    file: decodeURIComponent(file),
    line: Number(line),
  }));
}

function stackText(error: Error, lines: SourceLine[]): string {
  const frames = lines.slice(0, 10).map(({ file, line }) => `\n    at ${file}:${line}`);
  return Error.prototype.toString.call(error) + frames.join("");
}

/** Makes `error.stack` read the same in every engine, with the program's own frames alone. */
export function installStacks(): void {
  Error.stackTraceLimit = 40;
  Error.prepareStackTrace = (error, sites) =>
    stackText(
      error,
      sites.flatMap((site) => {
        const url = site.getScriptNameOrSourceURL();
        return url?.startsWith(SCHEME) ? linesIn(`${url}:${site.getLineNumber()}`) : [];
      }),
    );
  // Firefox has no such hook, but there `stack` is an accessor on the prototype.
  const accessor = Object.getOwnPropertyDescriptor(Error.prototype, "stack");
  if (!accessor?.get) return;
  Object.defineProperty(Error.prototype, "stack", {
    ...accessor,
    get(this: Error) {
      return stackText(this, linesIn(accessor.get!.call(this)));
    },
  });
}

export function framesOf(error: unknown): SourceLine[] {
  const stack = (error as Error | undefined)?.stack;
  if (typeof stack !== "string") return [];
  const own = Array.from(stack.matchAll(OWN_FRAME), ([, file = "", line]) => ({
    file,
    line: Number(line),
  }));
  return own.length > 0 ? own : linesIn(stack);
}

export function callStack(): SourceLine[] {
  return framesOf(new Error());
}

/** The line to blame for what is happening now: the learner's, even from inside a helper file. */
export function callSite(): SourceLine | undefined {
  if (world.options.anonymous) return undefined;
  const frames = callStack();
  return frames.find(({ file }) => file === MAIN) ?? frames[0];
}

/** Gives an error that is made later, in a timer, the frames of the call that it belongs to. */
export function blame<E>(error: E, source: SourceLine | undefined): E {
  if (!source || !(error instanceof Error) || framesOf(error).length > 0) return error;
  const value = stackText(error, [source]);
  Reflect.defineProperty(error, "stack", { value, configurable: true, writable: true });
  return error;
}
