import { expect, test } from "vitest";
import { indexCourse } from "./search-index";

const search = indexCourse(
  [
    { slug: "tools", title: "Tools", summary: "Let the model act." },
    { slug: "retries", title: "Retries", summary: "" },
  ],
  [
    { slug: "tools", id: "", heading: "", text: "Send tool_result, and no retries." },
    { slug: "tools", id: "cv", heading: "A résumé", text: "模型不会记住你。 A constructor." },
    {
      slug: "retries",
      id: "wait",
      heading: "Waiting",
      text: `${"Some filler. ".repeat(30)}A 429 has retry-after. ${"More filler. ".repeat(30)}`,
    },
  ],
);
const places = (query) => search(query).map(({ slug, id }) => `${slug}/${id}`);

test("a title outranks a mention", () => {
  expect(places("retries")).toEqual(["retries/", "tools/"]);
});

test.each([
  ["retry-after", "retries/wait"],
  ["tool_result", "tools/"],
  ["RESUME", "tools/cv"],
  ["记住", "tools/cv"],
  ["wai", "retries/wait"],
  ["waitng", "retries/wait"],
  ["constructor", "tools/cv"],
])("%s finds %s", (query, place) => {
  expect(places(query)).toEqual([place]);
});

test.each(["", "  ", "((", "428", "__proto__", "x".repeat(5000)])(
  "nothing for case %#",
  (query) => {
    expect(places(query)).toEqual([]);
  },
);

test("an excerpt is short and marks the match", () => {
  const [{ excerpt }] = search("429");
  expect(excerpt[1]).toBe("429");
  expect(excerpt.join("")).toMatch(/^….{150,170}…$/);
});
