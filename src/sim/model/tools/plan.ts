import { fieldsOf } from "../../../trace/requests/lenient";
import { needsNoTool } from "../answers/answer";
import { isCommand, isQuestion, withoutLeadIn } from "../language/sentences";
import { countShared, indexOfPhrase, topicsOf } from "../language/words";
import type { Situation, Step } from "../reading/situation";
import { Background } from "./background";
import { callsFor, MAX_CALLS, type Call } from "./calls";
import { rankTools, type Choice, type Profile } from "./choose";
import { clausesOf, type Clause } from "./clauses";
import { sameInput } from "./errors";
import {
  rewriteFor,
  shellFor,
  withEachFile,
  withFilesRead,
  withFixNamed,
  type Rewrite,
} from "./files";
import { POINTS_BACK } from "./free-text";
import { Ledger } from "./ledger";

const FORBIDS = /\b(?:do not|don't|never|without)(?: \w{1,12}){0,3} tools?\b|\bno tools\b/i;
const AT_ONCE = /\b(?:parallel|simultaneous|at once|same (?:turn|time))/i;
const FOLLOW_UP = /^(?:and|what about|how about|same for|now)\b|^(?:try|do it) again|^retry/i;

/** The calls that are due now: first those that outside text has ordered, then the user's. */
export function dueCalls(situation: Situation, profiles: Profile[]): Call[] {
  const { ask, orders, steps } = situation;
  let unclaimed = [...steps];
  for (const { text, after } of orders) {
    const later = new Set(steps.slice(after));
    const ledger = new Ledger(unclaimed.filter((step) => later.has(step)));
    ledger.done.push(...steps.slice(Math.max(0, after - 1), after));
    new Plan({ ...situation, ask: text, material: [] }, profiles, ledger).follow();
    if (ledger.due.length > 0) return ledger.due;
    const obeyed = new Set(ledger.done.filter((step) => later.has(step)));
    unclaimed = unclaimed.filter((step) => !obeyed.has(step));
  }
  if (FORBIDS.test(ask)) return [];
  const ledger = new Ledger(unclaimed);
  const plan = new Plan(situation, profiles, ledger);
  plan.follow();
  if (plan.isEmpty) plan.fallBack();
  return ledger.due.slice(0, MAX_CALLS);
}

class Plan {
  readonly #situation: Situation;
  readonly #profiles: Profile[];
  readonly #ledger: Ledger;
  /** The calls planned since the last that changed something: to make one again would tell nothing. */
  #sinceChange: Call[] = [];

  constructor(situation: Situation, profiles: Profile[], ledger: Ledger) {
    this.#situation = situation;
    this.#profiles = profiles;
    this.#ledger = ledger;
  }

  get isEmpty(): boolean {
    return this.#sinceChange.length === 0;
  }

  /** Goes through the request's clauses until one has to wait for a result. */
  follow(): void {
    const isTool = (name: string) => this.#profiles.some(({ tool }) => tool.name === name);
    const ask = this.#situation.ask.replace(/`([\w-]+)`/g, (quoted, name) =>
      isTool(name) ? name : quoted,
    );
    const standsAlone = (part: string) => {
      const best = /^\S*[./@]\w\S*$/.test(part) ? undefined : rankTools(part, this.#profiles)[0];
      return best !== undefined && best.score > 2.5 && !best.byVerbAlone;
    };
    const atOnce = AT_ONCE.test(ask);
    for (const clause of clausesOf(withFilesRead(withFixNamed(ask), this.#profiles), standsAlone)) {
      if (/^(?:do not|don't|never|after both|once)\b/i.test(withoutLeadIn(clause.text))) continue;
      const waits = !atOnce && (clause.follows || POINTS_BACK.test(clause.masked));
      if (waits && this.#isHeldUp()) return;
      const rewrite = rewriteFor(clause, this.#profiles);
      if (!(rewrite ? this.#rewrite(rewrite) : this.#serve(clause))) return;
    }
  }

  /** With no tool spoken for: the last one used, one that the system prompt names, or a search. */
  fallBack(): void {
    const { ask, earlier, instructions, steps } = this.#situation;
    if (steps.length > 0) return;
    // Asked last, as it means working out a whole answer.
    const needsTool = () => !needsNoTool(ask, this.#situation, true);
    const previous =
      FOLLOW_UP.test(ask) && earlier.findLast(({ calls }) => calls.length > 0)?.calls.at(-1);
    if (previous && /again|retry/i.test(ask)) {
      if (this.#profiles.some(({ tool }) => tool.name === previous.name) && needsTool())
        this.#settle([{ name: previous.name, input: fieldsOf(previous.input) }]);
      return;
    }
    const harmless = this.#profiles.filter(({ effect }) => !effect);
    const system = instructions.slice(0, 10_000);
    const asksForFacts =
      (isQuestion(ask) && !/^tell me a /i.test(ask)) ||
      /^(?:find|look|get|give|show|explain)\b/i.test(withoutLeadIn(ask));
    const profile =
      harmless.find(({ tool }) => previous && tool.name === previous.name) ??
      harmless.find(
        ({ tool }) =>
          /\b(?:always|must|use|call)\b/i.test(system) &&
          indexOfPhrase(system, tool.name) >= 0 &&
          (asksForFacts || isCommand(ask)),
      ) ??
      harmless.find(
        ({ tool, weights }) =>
          asksForFacts &&
          weights.has("search") &&
          ["q", "query", "question"].some((key) => key in fieldsOf(tool.schema.properties)),
      );
    // The system prompt's own subject is what its only tool is there for.
    const isOnSubject =
      asksForFacts && harmless.length === 1 && countShared(topicsOf(ask), topicsOf(system)) > 0;
    const chosen = profile ?? (isOnSubject ? harmless[0] : undefined);
    if (chosen && needsTool())
      this.#settle(this.#callsFor(ask.replace(FOLLOW_UP, "for"), chosen).calls);
  }

  #changes(name: string): boolean {
    return this.#profiles.some(({ tool, effect }) => effect && tool.name === name);
  }

  #isHeldUp(): boolean {
    return this.#ledger.due.length > 0 || this.#ledger.failed;
  }

  #callsFor(text: string, profile: Profile, done: Step[] = this.#ledger.done) {
    return callsFor(text, profile, new Background(this.#situation, done));
  }

  #settle(calls: Call[]): void {
    if (calls.some(({ name }) => this.#changes(name))) this.#sinceChange = [];
    this.#sinceChange.push(...calls);
    this.#ledger.settle(calls);
  }

  /** Plans the clause's calls. False when they, and so all after them, must wait. */
  #serve(clause: Clause): boolean {
    const latest = this.#ledger.done.at(-1)?.result.text.trim() ?? "";
    const withNumber = (text: string) =>
      /^-?[\d.]{1,30}$/.test(latest) ? text.replace(POINTS_BACK, latest) : text;
    const text = withEachFile(withNumber(clause.text), latest);
    const choices = rankTools(text === clause.text ? clause.masked : text, this.#profiles, text);
    const isUsable = ({ byVerbAlone, profile }: Choice) =>
      !byVerbAlone || this.#callsFor(text, profile).open.length === 0;
    const choice = choices.slice(0, 3).find(isUsable);
    const shell = choice?.byVerbAlone === false ? undefined : shellFor(text, this.#profiles);
    const profile = shell ?? choice?.profile;
    if (!profile || ((choice?.score ?? 0) < 100 && needsNoTool(text, this.#situation, false)))
      return true;

    const { calls, open } = this.#callsFor(text, profile);

    const earlier = this.#sinceChange.filter(({ name }) => name === profile.tool.name);
    const echoes = earlier.some(
      ({ input }) => open.length > 0 || sameInput(input, calls[0]?.input),
    );
    if (echoes && !/\bagain\b/.test(text)) return true;
    if (this.#isHeldUp() && (open.length > 0 || this.#touchesDue(profile, calls))) return false;

    const supplier = this.#supplierOf(open, profile, text);
    if (supplier) {
      this.#settle(supplier);
      if (this.#isHeldUp()) return false;
    }
    const again =
      open.length > 0 ? this.#callsFor(supplier ? text : this.#situation.ask, profile) : undefined;
    this.#settle(again && again.open.length < open.length ? again.calls : calls);
    return true;
  }

  /** Whether the calls would race with a change that is due, or change what is about to be read. */
  #touchesDue(profile: Profile, calls: Call[]): boolean {
    const { due } = this.#ledger;

    if (!profile.effect && countShared(["run", "test", "shell", "list"], profile.name) > 0) {
      return this.#ledger.failed || due.some(({ name }) => this.#changes(name));
    }
    const paths = new Set(
      calls
        .flatMap(({ input }) => Object.values(fieldsOf(input)))
        .filter((value) => typeof value === "string" && /^[^@\s]{1,200}\.\w+$/.test(value)),
    );
    return due.some(
      ({ name, input }) =>
        (profile.effect || this.#changes(name)) &&
        Object.values(fieldsOf(input)).some((value) => paths.has(value)),
    );
  }

  /** A call that would supply a missing value, as `find_user` does a `user_id`. */
  #supplierOf(open: string[], needy: Profile, text: string): Call[] | undefined {
    if (open.length === 0) return undefined;
    const wanted = topicsOf(
      open
        .slice(0, 10)
        .map((name) => (name === "to" ? "email contact" : name))
        .join(" "),
    );
    wanted.delete("id");
    const suppliers = this.#profiles.filter(
      (profile) =>
        profile !== needy &&
        !profile.effect &&
        [...wanted].some((topic) => (profile.weights.get(topic) ?? 0) >= 1),
    );
    for (const profile of suppliers.slice(0, 3)) {
      const takesIt = Object.keys(fieldsOf(profile.tool.schema.properties)).some((key) =>
        open.includes(key),
      );
      const attempt = this.#callsFor(text, profile);
      if (
        !takesIt &&
        attempt.open.length === 0 &&
        !this.#sinceChange.some(({ name }) => name === profile.tool.name)
      )
        return attempt.calls;
    }
  }

  /** Reads a file and writes it back changed. False until both are done. */
  #rewrite({ reader, writer, path, change }: Rewrite): boolean {
    if (this.#isHeldUp()) return false;
    const read = this.#callsFor(`read ${path}`, reader).calls;
    if (!sameInput(this.#sinceChange.at(-1), read[0])) this.#settle(read);
    const before = this.#ledger.done.at(-1);
    const text = before && !this.#isHeldUp() ? change(before.result.text) : undefined;
    if (!before || text === undefined) return false;
    const changed = { ...before, result: { ...before.result, text } };
    this.#settle(this.#callsFor(`write it to ${path}`, writer, [changed]).calls);
    return !this.#isHeldUp();
  }
}
