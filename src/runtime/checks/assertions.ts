import type { ExpectStatic } from "@vitest/expect";
import { inspect, stripVTControlCharacters } from "node-inspect-extracted";
import type { Expect } from "../course-api";
import { clip, describe, FailureError } from "../failure";
import { callStack } from "../globals/stacks";
import { type Failure, MAIN } from "../program";
import { world } from "../world/current";
import { toFollowRules } from "./follow-rules";

interface Subject {
  value: unknown;
  advice?: string;
  soft: boolean;
  /** The modifiers so far, such as `rejects` and `not`. */
  chain: string[];
}

/** What the check in one world has asserted. */
const createTally = () => ({
  count: 0,
  wanted: undefined as number | undefined,
  pending: [] as Promise<unknown>[],
  failure: undefined as Failure | undefined,
});
export const tally = () => world.part(createTally);

const EQUALITY = /^to(Be|Equal|StrictEqual)$/;
const show = (value: unknown) =>
  clip(inspect(value, { depth: 6, breakLength: 60, maxStringLength: 2000 }));

function explain(error: Error, subject: Subject, matcher: string, args: unknown[]): Failure {
  const { value, advice, chain } = subject;
  const prefix = `${advice}: `;
  const message = stripVTControlCharacters(error.message).replace(" // Object.is equality", "");
  const modifiers = chain.map((word) => `${word} `).join("");
  const words = matcher.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const wanted = args.map(show).join(", ");
  // For a promise or a function, what matters is what came of it, which only the matcher saw.
  const indirect = value instanceof Promise || typeof value === "function";
  const actual = indirect ? Reflect.get(error, "actual") : value;
  return {
    kind: "assertion",
    message: clip(message.startsWith(prefix) ? message.slice(prefix.length) : message),
    stack: [],
    expected:
      EQUALITY.test(matcher) && !modifiers ? wanted : `${modifiers}${words} ${wanted}`.trim(),
    ...((!indirect || actual !== undefined) && { actual: show(actual) }),
    ...(advice && { advice }),
  };
}

/** Completes the failure of a matcher that words its own. */
function placed(failure: Failure, { advice }: Subject, stack: Failure["stack"]): Failure {
  return Object.assign(failure, { stack: [...failure.stack, ...stack] }, advice && { advice });
}

/** Passes everything on to Vitest's assertion, counting matchers and explaining their failures. */
function watch(assertion: object, subject: Subject): object {
  return new Proxy(assertion, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof key !== "string" || Object(member) !== member) return member;
      if (typeof member !== "function") {
        return watch(member as object, { ...subject, chain: [...subject.chain, key] });
      }
      return (...args: unknown[]) => {
        const current = tally();
        const request = world.seen.lastRead;
        const waits = subject.chain.some((word) => word === "resolves" || word === "rejects");
        const early = waits ? callStack() : undefined;
        current.count++;
        world.seen.lastRead = undefined;
        const failed = (error: Error) => {
          const stack = early ?? callStack();
          const failure =
            error instanceof FailureError
              ? placed(error.failure, subject, stack)
              : { ...explain(error, subject, key, args), stack, request };
          describe(error, failure);
          // An assertion in a callback fails the check even if the learner's code catches it.
          if (subject.soft || stack.some(({ file }) => file === MAIN)) current.failure ??= failure;
          if (!subject.soft) throw error;
        };
        try {
          const result: unknown = Reflect.apply(member, target, args);
          if (!(result instanceof Promise)) return;
          const settled = result.catch(failed);
          current.pending.push(settled);
          return settled;
        } catch (error) {
          failed(error as Error);
        }
      };
    },
  });
}

/** Makes a check's calls of `node:assert` count as assertions too. */
export function counted<T extends object>(assert: T): T {
  return new Proxy(assert, {
    apply(target, self, args) {
      if (callStack()[0]?.file !== MAIN) tally().count++;
      return Reflect.apply(target as () => unknown, self, args);
    },
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      const asserts = typeof member === "function" && /^[a-z]/.test(String(key));
      return asserts && Object.hasOwn(target, key) ? counted(member) : member;
    },
  });
}

export function createExpect(vitest: ExpectStatic): Expect {
  vitest.extend({ toFollowRules });
  const expectThat = (soft: boolean) => (value: unknown, advice?: string) =>
    watch(vitest(value, advice), { value, advice, soft, chain: [] });
  const extras = {
    soft: expectThat(true),
    assertions: (count: number) => void (tally().wanted = count),
    // Every check must assert something.
    hasAssertions() {},
    unreachable(message = "This line should not have been reached.") {
      throw Object.assign(new Error(message), { name: "AssertionError" });
    },
  };
  return Object.setPrototypeOf(Object.assign(expectThat(false), extras), vitest);
}
