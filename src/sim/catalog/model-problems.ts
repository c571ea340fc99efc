import { isFields, type Fields } from "../../trace/requests/lenient";
import { catalogWith, QUIRKS } from "./catalog";

export interface ModelProblem {
  /** The keys that lead to the faulty value. */
  path: string[];
  message: string;
}

const PRICES = ["input", "output", "cacheRead", "cacheWrite"];
const REQUIRED = ["vendor", "contextWindow", "maxOutput", "cacheMinimum", "price"];

type Rule = [holds: (value: unknown) => boolean, expected: string];

const anId: Rule = [(value) => typeof value === "string" && value !== "", "a model id"];
const aCount: Rule = [
  (value) => Number.isSafeInteger(value) && (value as number) > 0,
  "a whole number of tokens above 0",
];
const isPrice = ([kind, dollars]: [string, unknown]) =>
  PRICES.includes(kind) && Number.isFinite(dollars) && (dollars as number) >= 0;

const RULES = new Map<string, Rule>([
  ["like", anId],
  ["snapshot", anId],
  ["vendor", [(value) => value === "anthropic" || value === "openai", "anthropic or openai"]],
  ["contextWindow", aCount],
  ["maxOutput", aCount],
  ["cacheMinimum", aCount],
  [
    "price",
    [
      (value) => isFields(value) && Object.entries(value).every(isPrice),
      `dollars for a million tokens under ${PRICES.join(", ")}`,
    ],
  ],
  [
    "quirks",
    [
      (value) => Array.isArray(value) && value.every((quirk) => QUIRKS.includes(quirk)),
      `a list of some of ${QUIRKS.join(", ")}`,
    ],
  ],
]);

/** All that is wrong with a course's additions to the catalogue. */
export function modelProblems(models: unknown): ModelProblem[] {
  if (!isFields(models)) {
    return [{ path: [], message: "Give the models as a mapping from each id to its settings." }];
  }
  const known = new Set(catalogWith().keys());
  return Object.entries(models).flatMap(([id, entry]) => {
    const problems = isFields(entry)
      ? [...fieldProblems(entry), ...gaps(id, entry, known)]
      : [{ path: [], message: "needs its settings, such as like: claude-haiku-4-5." }];
    known.add(id);
    return problems.map(({ path, message }) => ({
      path: [id, ...path],
      message: `The model ${id} ${message}`,
    }));
  });
}

function* fieldProblems(entry: Fields): Iterable<ModelProblem> {
  for (const [name, value] of Object.entries(entry)) {
    const rule = RULES.get(name);
    if (!rule) {
      const names = [...RULES.keys()].join(", ");
      yield { path: [name], message: `has the unknown setting ${name}. Use one of ${names}.` };
    } else if (!rule[0](value)) {
      yield { path: [name], message: `has a wrong ${name}. Give ${rule[1]}.` };
    }
  }
}

function* gaps(id: string, entry: Fields, known: Set<string>): Iterable<ModelProblem> {
  if (typeof entry.like === "string" && !known.has(entry.like)) {
    const message = `is like ${entry.like}, which is unknown. Name a built-in model or one above it.`;
    yield { path: ["like"], message };
  }
  if ("like" in entry || known.has(id)) return;
  const { price } = entry;
  const absent = [
    ...REQUIRED.filter((name) => !(name in entry)),
    ...PRICES.filter((kind) => isFields(price) && !(kind in price)).map((kind) => `price.${kind}`),
  ];
  if (absent.length > 0) {
    const message = `lacks ${absent.join(", ")}. Add them, or name a model that it is like.`;
    yield { path: [], message };
  }
}
