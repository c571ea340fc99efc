import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { handInOf, workWith } from "../hand-in/test-hand-ins";
import { emptyWork } from "../work";
import { marksCsv } from "./csv";
import { grade } from "./grade";
import { remarksOn, rosterOf } from "./roster";
import { Sheet, standingOf } from "./sheet";

const exercise = (id) => ({ id, spec: { program: { files: { "main.ts": "the starter" } } } });
const syllabus = {
  exercises: [exercise("a"), exercise("constructor")],
  quizzes: [{ id: "q", revision: "r1", spec: { options: [{ right: false }, { right: true }] } }],
};
const filed = (name, work) => ({ file: `${name}.json`, handIn: handInOf(name, work) });
const rowsOf = (files, sheet = new Sheet(syllabus)) =>
  rosterOf(files).map((one) => sheet.rowOf(one));
const passedWith = (code) => ({ pass: { code, revision: "r1", at: 1 } });

/** Grades with a sandbox in which the first word of the code says how its check ends. */
async function graded(files, kindOf = (code) => code.split(" ")[0]) {
  const rows = rowsOf(files);
  const ran = [];
  async function check({ files }) {
    ran.push(files["main.ts"]);
    const kind = kindOf(files["main.ts"]);
    if (kind === "breakdown") throw new Error("no sandbox");
    const failure = kind === "right" ? undefined : { kind, message: kind };
    return { results: [{ name: "works", failure }] };
  }
  const { signal } = new AbortController();
  const errors = await grade({
    sandbox: { check },
    rows: () => rows,
    lanes: 1,
    signal,
    onVerdict() {},
  });
  return { ran, errors, standings: rows.map(({ cells }) => standingOf(cells[0])) };
}

describe("grading", () => {
  test("runs identical code once for each exercise, and no starter", async () => {
    const { ran, standings } = await graded([
      filed("A", [workWith("a", "right"), workWith("constructor", "right")]),
      filed("B", [workWith("a", "right")]),
      filed("C", [workWith("a", "the starter", passedWith("the starter"))]),
      filed("D", [workWith("a", "// starter"), workWith("removed", "right too")]),
    ]);
    expect(ran).toEqual(["right", "right"]);
    expect(standings).toEqual(["passed", "passed", "untouched", "untouched"]);
  });

  test("falls back on the code that last passed, and believes neither", async () => {
    const { ran, standings } = await graded([
      filed("A", [workWith("a", "right now", passedWith("right, never needed"))]),
      filed("B", [workWith("a", "error now", passedWith("right before"))]),
      filed("C", [workWith("a", "error now", passedWith("error before"))]),
      filed("D", [{ ...emptyWork("a"), ...passedWith("right before") }]),
    ]);
    expect(standings).toEqual(["passed", "passed", "failed", "passed"]);
    expect(ran).not.toContain("right, never needed");
  });

  test("leaves an endless looper until last, and gives what did not finish a second try", async () => {
    let unlucky = 1;
    const { ran, standings } = await graded(
      [
        filed("A", [workWith("a", "watchdog 1"), workWith("constructor", "watchdog 2")]),
        filed("B", [workWith("a", "right")]),
      ],
      (code) => (code === "right" && unlucky-- === 0 ? "right" : "watchdog"),
    );
    expect(ran.slice(0, 3)).toEqual(["watchdog 1", "right", "watchdog 2"]);
    expect(ran).toHaveLength(6);
    expect(standings).toEqual(["unfinished", "passed"]);
  });

  test("gives no mark where the sandbox broke down, and goes on", async () => {
    const { errors, standings } = await graded([
      filed("A", [workWith("a", "breakdown")]),
      filed("B", [workWith("a", "right")]),
    ]);
    expect([errors.length, standings]).toEqual([1, ["waiting", "passed"]]);
  });

  test("judges a quiz by what was chosen", () => {
    const answered = (name, chosen, right, revision) =>
      filed(name, [{ ...emptyWork("q"), answer: { chosen, right, revision, at: 1 } }]);
    const rows = rowsOf([
      answered("A", [1], false, "r1"),
      answered("B", [0, 1], true, "r1"),
      answered("C", [1], true, "r0"),
    ]);
    expect(rows.map(({ quizzes }) => quizzes[0])).toEqual([true, false, undefined]);
  });
});

describe("the roster", () => {
  const monday = workWith("a", "monday", { attempts: { "0123456789ab": 2 } });
  const tuesday = { ...monday, versions: [{ ...monday.versions[0], edit: 2, code: "tuesday" }] };

  test("merges one learner's files in any order, and counts no attempt twice", () => {
    const files = [filed("Zoë", [monday]), filed("ZOË", [tuesday]), filed("Zoë", [monday])];
    for (const order of [files, files.toReversed()]) {
      const [row, ...others] = rowsOf(order);
      expect(others).toEqual([]);
      expect(row.cells[0]).toMatchObject({ attempts: 2, answers: [{ code: "tuesday" }] });
      expect(remarksOn(row.learner)).toEqual(["3 files were merged."]);
    }
  });

  test("joins two machines' files through a third that has work from both", () => {
    const other = workWith("constructor", "x");
    expect(
      rosterOf([filed("A", [monday]), filed("A", [other]), filed("A", [monday, other])]),
    ).toHaveLength(1);
  });

  test("keeps namesakes apart, and respelt names too, and says so", () => {
    const roster = rosterOf([
      filed("A", [workWith("a", "x")]),
      filed("A", [workWith("a", "x")]),
      filed("B", [monday]),
      filed("C", [tuesday]),
    ]);
    expect(roster.map((learner) => remarksOn(learner).join())).toEqual([
      "Another row has the same name.",
      "Another row has the same name.",
      expect.stringContaining("same sitting as C's"),
      expect.stringContaining("same sitting as B's"),
    ]);
  });
});

test.each([",", ";"])(
  "no name becomes a formula, whichever way a %j file is split",
  (separator) => {
    const names = [
      "=1+1",
      "+1",
      "-1",
      "@A1",
      " =1",
      "=1\n+1",
      "a;=1",
      "a,=1",
      'a,"=1',
      "＝1",
      'Zoë "Z", Å',
    ];
    const rows = rowsOf(names.map((name) => filed(name, [])));
    const csv = marksCsv(rows, syllabus, separator);
    for (const delimiter of [",", ";"]) {
      const cells = csv.split(/\r?\n/).flatMap((line) => line.split(delimiter));
      expect(cells.filter((cell) => /^[\s"]*[=+\-@＝]/.test(cell))).toEqual([]);
    }
    const { data } = Papa.parse(csv, { delimiter: separator, skipEmptyLines: true });
    expect(data.map(([name]) => name)).toEqual(expect.arrayContaining(["'=1+1", 'Zoë "Z", Å']));
    expect(new Set(data.map((line) => line.length)).size).toBe(1);
  },
);
