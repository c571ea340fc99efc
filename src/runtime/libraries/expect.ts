import {
  ASYMMETRIC_MATCHERS_OBJECT,
  AsymmetricMatcher,
  chai,
  customMatchers,
  type ExpectStatic,
  getState,
  GLOBAL_EXPECT,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
  type MatchersObject,
  setState,
} from "@vitest/expect";

chai.use(JestExtend);
chai.use(JestChaiExpect);
chai.use(JestAsymmetricMatchers);
chai.config.truncateThreshold = 80;

// A failure shows `expect.any(String)` as `Any<String>`, and not as the object behind it.
Reflect.set(
  AsymmetricMatcher.prototype,
  Symbol.for("nodejs.util.inspect.custom"),
  function (
    this: { sample: unknown; toAsymmetricMatcher?(): string; toString(): string },
    _depth: number,
    options: object,
    inspect: (value: unknown, options: object) => string,
  ) {
    return this.toAsymmetricMatcher?.() ?? `${this.toString()} ${inspect(this.sample, options)}`;
  },
);

/** Vitest's matchers without its test runner. */
export const expect = ((value: unknown, message?: string) =>
  chai.expect(value, message)) as ExpectStatic;

// The build gives this bundle a `globalThis` of its own, where the code under test cannot reach.
Object.assign(expect, chai.expect, Reflect.get(globalThis, ASYMMETRIC_MATCHERS_OBJECT));
Reflect.set(globalThis, GLOBAL_EXPECT, expect);
setState({}, expect);
expect.getState = () => getState(expect);
expect.extend = (matchers) =>
  (chai.expect as unknown as { extend(to: unknown, matchers: MatchersObject): void }).extend(
    expect,
    matchers,
  );
expect.extend(customMatchers);
