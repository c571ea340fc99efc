import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Draft } from "./draft";
import { mergeWork } from "./merge";
import { markPlace, placeToContinue } from "./place";
import { exerciseStatus, lessonProgress, quizStatus } from "./status";
import { WorkStore } from "./store";
import { attemptCount, emptyWork, parseWork } from "./work";

const KEY = "harness-school:course:work:ex";

/** One browser's storage. Its tabs hear of each other's writes only on `deliver()`. */
function browser() {
  const items = new Map();
  const tabs = [];
  const queue = [];
  const self = {
    items,
    room: Infinity,
    deliver() {
      for (let turns = 0; queue.length > 0; turns++) {
        expect(turns, "tabs keep answering each other").toBeLessThan(5000);
        const { from, ...event } = queue.shift();
        for (const tab of tabs) if (tab.storage !== from) tab.store.receive(event);
      }
    },
    tab({ starter = "start", course = "course", id = "ex" } = {}) {
      const storage = {
        get length() {
          return items.size;
        },
        key: (index) => [...items.keys()][index],
        getItem: (key) => items.get(key) ?? null,
        setItem(key, newValue) {
          if ([...new Map(items).set(key, newValue).values()].join("").length > self.room)
            throw new DOMException("full", "QuotaExceededError");
          items.set(key, newValue);
          queue.push({ from: storage, key, newValue });
        },
        removeItem(key) {
          items.delete(key);
          queue.push({ from: storage, key, newValue: null });
        },
      };
      const store = new WorkStore(course, () => storage);
      const draft = new Draft(store, id, starter);
      const tab = { storage, store, draft, close: draft.hold() };
      tabs.push(tab);
      return tab;
    },
  };
  return self;
}

const codes = (versions) => versions.map(({ code }) => code);
const everything = ({ draft }) => [draft.view.code, ...codes(draft.view.others)];

describe("one tab", () => {
  test("every edit is there after a reload, as one version", () => {
    const chrome = browser();
    const { draft } = chrome.tab();
    for (const code of ["a", "ab", "", "naïve 🙂\n"]) {
      draft.edit(code);
      expect(everything(chrome.tab())).toEqual([code]);
    }
  });

  test("editing across many visits leaves one version", () => {
    const chrome = browser();
    for (const code of ["a", "b", "c"]) chrome.tab().draft.edit(code);
    expect(everything(chrome.tab())).toEqual(["c"]);
  });

  test("Reset can be undone: at once, after a reload, and after a second Reset", () => {
    const chrome = browser();
    const { draft } = chrome.tab();
    draft.edit("mine");
    draft.reset();
    expect(draft.view).toMatchObject({ code: "start", conflicts: [] });
    draft.undoReset();
    expect(draft.view).toMatchObject({ code: "mine", others: [] });
    draft.reset();
    draft.reset();
    const later = chrome.tab();
    later.draft.undoReset();
    expect(everything(later)).toEqual(["mine"]);
  });

  test("code from before a Reset outlives new typing, until it is deleted", () => {
    const tab = browser().tab();
    tab.draft.edit("first try");
    tab.draft.reset();
    tab.draft.edit("second try");
    expect(everything(tab)).toEqual(["second try", "first try"]);
    tab.draft.discard(tab.draft.view.others[0]);
    expect(everything(tab)).toEqual(["second try"]);
  });

  test.each(["__proto__", "constructor", "a:b", "课"])("an exercise may be called %s", (id) => {
    const chrome = browser();
    chrome.tab({ id }).draft.edit("mine");
    expect(chrome.tab({ id }).draft.view.code).toBe("mine");
  });
});

describe("a changed starter", () => {
  test("leaves the learner their code, and tells them until they accept it", () => {
    const chrome = browser();
    chrome.tab().draft.edit("mine");
    const { draft } = chrome.tab({ starter: "new" });
    draft.edit("mine, more");
    expect(draft.view).toMatchObject({ code: "mine, more", oldStarter: "start" });
    draft.acceptStarter();
    expect(chrome.tab({ starter: "new" }).draft.view).toEqual({
      code: "mine, more",
      others: [],
      conflicts: [],
    });
  });

  test.each([
    ["reset", (draft) => draft.reset()],
    ["typed back to the starter", (draft) => draft.edit("start")],
  ])("shows at once where the code was %s", (_, goBack) => {
    const chrome = browser();
    const { draft } = chrome.tab();
    draft.edit("mine");
    goBack(draft);
    const { view } = chrome.tab({ starter: "new" }).draft;
    expect(view).toMatchObject({ code: "new", oldStarter: undefined });
  });
});

describe("two tabs", () => {
  test("a tab that only looks follows the one that types", () => {
    const chrome = browser();
    const [a, b] = [chrome.tab(), chrome.tab()];
    a.draft.edit("A");
    chrome.deliver();
    expect(everything(b)).toEqual(["A"]);
  });

  test.each([true, false])("each keeps its own code (told of the other: %s)", (told) => {
    const chrome = browser();
    const [a, b] = [chrome.tab(), chrome.tab()];
    a.draft.edit("A");
    if (told) chrome.deliver();
    b.draft.edit("B");
    chrome.deliver();
    expect(everything(a)).toEqual(["A", "B"]);
    expect(everything(b)).toEqual(["B", "A"]);
    // Edits in the same millisecond may come in either order.
    const { code, conflicts } = chrome.tab().draft.view;
    expect([code, ...codes(conflicts)].sort()).toEqual(["A", "B"]);
    if (told) expect(code).toBe("B");
  });

  test("a write that overwrote another, unseen, is healed", () => {
    const chrome = browser();
    const [a, b] = [chrome.tab(), chrome.tab()];
    a.draft.edit("A");
    chrome.items.delete(KEY);
    b.draft.edit("B");
    chrome.deliver();
    expect(everything(chrome.tab()).sort()).toEqual(["A", "B"]);
  });

  test("taking the other version keeps this one; deleting it is final", () => {
    const chrome = browser();
    const [a, b] = [chrome.tab(), chrome.tab()];
    a.draft.edit("A");
    b.draft.edit("B");
    b.draft.switchTo(b.draft.view.conflicts[0]);
    chrome.deliver();
    expect(everything(b)).toEqual(["A", "B"]);
    expect(b.draft.view.conflicts).toEqual([]);
    b.draft.discard(b.draft.view.others[0]);
    chrome.deliver();
    expect(everything(a)).toEqual(["A"]);
  });

  test("attempts add up", () => {
    const chrome = browser();
    const [a, b] = [chrome.tab(), chrome.tab()];
    for (const { store } of [a, b, a]) store.countAttempt("ex");
    expect(attemptCount(chrome.tab().store.get("ex"))).toBe(3);
  });

  test("whatever they do, the last code typed in each is kept", () => {
    const step = fc.tuple(fc.nat(2), fc.constantFrom("edit", "edit", "reset", "swap", "deliver"));
    const property = fc.property(fc.array(step, { maxLength: 25 }), (steps) => {
      const chrome = browser();
      const tabs = [chrome.tab(), chrome.tab(), chrome.tab()];
      /** For each tab, the code last typed there, unless it has since turned to other code. */
      const typed = tabs.map(() => undefined);
      steps.forEach(([which, action], index) => {
        const { draft } = tabs[which];
        if (action === "deliver") return chrome.deliver();
        if (action === "edit") return draft.edit((typed[which] = `code ${index}`));
        const before = draft.view.code;
        if (action === "reset") draft.reset();
        else if (draft.view.others[0]) draft.switchTo(draft.view.others[0]);
        if (draft.view.code !== before) typed[which] = undefined;
      });
      chrome.deliver();
      const kept = everything(chrome.tab());
      typed.forEach((code, which) => {
        if (!code) return;
        expect(kept).toContain(code);
        expect(tabs[which].draft.view.code).toBe(code);
      });
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

describe("opening a file", () => {
  const exported = (tab) => parseWork(JSON.stringify(tab.store.get("ex")));

  test("newer work wins over its own past, whichever side holds it", () => {
    const [school, home] = [browser().tab(), browser().tab()];
    school.draft.edit("monday");
    const monday = exported(school);
    school.close();
    home.store.add("ex", monday);
    home.draft.edit("tuesday");
    home.store.add("ex", monday);
    expect(everything(home)).toEqual(["tuesday"]);
    school.store.add("ex", exported(home));
    expect(codes(school.store.get("ex").versions)).toEqual(["tuesday"]);
  });

  test("a clock that runs ahead hides nothing, and is overtaken by the next edit", () => {
    const chrome = browser();
    const [other, here] = [browser().tab(), chrome.tab()];
    other.draft.edit("from the future");
    const file = exported(other);
    file.versions[0].at += 1e10;
    here.draft.edit("here");
    here.store.add("ex", file);
    here.draft.edit("here, later");
    expect(everything(chrome.tab())).toEqual(["here, later", "from the future"]);
  });

  test("order and repetition of merges do not matter", () => {
    const writer = fc.constantFrom("a".repeat(12), "b".repeat(12), "c".repeat(12));
    const tally = fc.dictionary(writer, fc.nat(3));
    const version = fc
      .tuple(writer, fc.integer({ min: 1, max: 4 }))
      .map(([writer, edit]) => ({ writer, edit, code: writer + edit, starter: "", at: edit % 2 }));
    const work = fc
      .record({
        versions: fc.array(version),
        replaced: tally,
        deleted: tally,
        shelved: tally,
        attempts: tally,
        hints: fc.nat(3),
        solutionSeen: fc.boolean(),
        pass: fc.option(fc.record({ code: fc.string(), revision: fc.string(), at: fc.nat(1) }), {
          nil: undefined,
        }),
      })
      .map((fields) => mergeWork(emptyWork("ex"), { ...emptyWork("ex"), ...fields }));
    const property = fc.property(work, work, work, (a, b, c) => {
      expect(mergeWork(a, a)).toEqual(a);
      expect(mergeWork(a, b)).toEqual(mergeWork(b, a));
      expect(mergeWork(mergeWork(a, b), c)).toEqual(mergeWork(a, mergeWork(b, c)));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("storage", () => {
  test("format 1 opens whole", () => {
    const text = `{"format":1,"id":"ex","versions":[{"writer":"0123456789ab","edit":7,"code":"mine","starter":"start","at":1799000000000}],"replaced":{"ba9876543210":2},"deleted":{},"shelved":{},"attempts":{"00000000000a":3},"hints":2,"solutionSeen":true,"pass":{"code":"mine","revision":"r1","at":1799000000001},"answer":{"chosen":[1],"right":true,"revision":"r2","at":5}}`;
    const chrome = browser();
    chrome.items.set(KEY, text);
    expect(chrome.tab().store.get("ex")).toEqual(JSON.parse(text));
  });

  test("courses stay apart, even where one's id starts like the other's keys", () => {
    const chrome = browser();
    const names = ["course", "course:work", "course2"];
    for (const course of names) chrome.tab({ course }).draft.edit(course);
    chrome.tab().store.wipe();
    expect(names.map((course) => everything(chrome.tab({ course })))).toEqual([
      ["start"],
      ["course:work"],
      ["course2"],
    ]);
  });

  test.each(['{"format":1,"id":"ex","vers', '{"format":2,"id":"ex"}', "null", ""])(
    "the unreadable save %j is kept while the learner works on",
    (text) => {
      const chrome = browser();
      chrome.items.set(KEY, text);
      chrome.tab().draft.edit("fresh");
      const { store, draft } = chrome.tab();
      expect(draft.view.code).toBe("fresh");
      expect(store.unreadable).toMatchObject([{ id: "ex", text }]);
    },
  );

  test("an unreadable save is not overwritten when there is no room to move it", () => {
    const chrome = browser();
    const damaged = "x".repeat(3000);
    chrome.items.set(KEY, damaged);
    chrome.room = 5000;
    const { draft, store } = chrome.tab();
    draft.edit("fresh");
    expect([chrome.items.get(KEY), store.saving]).toEqual([damaged, false]);
  });

  test("blocked: work goes on in memory", () => {
    const store = new WorkStore("course", () => {
      throw new DOMException("blocked", "SecurityError");
    });
    expect([store.saving, store.hasUnsaved]).toEqual([false, false]);
    const draft = new Draft(store, "ex", "start");
    draft.edit("mine");
    expect([draft.view.code, store.saving, store.hasUnsaved]).toEqual(["mine", false, true]);
  });

  test("full: the last save stands, and the rest is written once there is room", () => {
    const chrome = browser();
    const { draft, store } = chrome.tab();
    draft.edit("small");
    chrome.room = 2000;
    draft.edit("x".repeat(3000));
    store.countAttempt("other");
    expect([store.saving, chrome.tab().draft.view.code]).toEqual([false, "small"]);
    chrome.room = Infinity;
    store.flush();
    expect([store.saving, chrome.tab().draft.view.code.length]).toEqual([true, 3000]);
  });

  test("work cleared by something else on the host is written back", () => {
    const chrome = browser();
    const { draft, store } = chrome.tab();
    draft.edit("mine");
    chrome.items.clear();
    store.receive({ key: null, newValue: null });
    expect(chrome.tab().draft.view.code).toBe("mine");
  });

  test("a wipe reaches other tabs, which bring nothing back", () => {
    const chrome = browser();
    const [a, b] = [chrome.tab(), chrome.tab()];
    a.draft.edit("private");
    a.store.setNote("place", "private");
    chrome.deliver();
    b.store.wipe();
    chrome.deliver();
    expect(everything(a)).toEqual(["start"]);
    a.draft.edit("the next learner's");
    expect([...chrome.items.values()].join()).not.toContain("private");
  });
});

describe("progress", () => {
  const lesson = (slug) => ({ slug, exercises: [slug], quizzes: [], revisions: { [slug]: "r1" } });
  const pass = (store, id) => {
    new Draft(store, id, "start").edit("right");
    store.add(id, { pass: { code: "right", revision: "r1", at: 1 } });
  };

  test("a pass counts only for the code and the checks that earned it", () => {
    const { store, draft } = browser().tab();
    const status = (revision = "r1") => exerciseStatus(store.get("ex"), revision);
    expect(status()).toBe("new");
    draft.edit("wrong");
    expect(status()).toBe("started");
    draft.edit("right");
    pass(store, "ex");
    expect([status(), status("r2")]).toEqual(["done", "checks-changed"]);
    draft.edit("broken");
    expect(status()).toBe("code-changed");
    expect(lessonProgress(lesson("ex"), (id) => store.get(id)).done).toBe(0);
    draft.edit("right");
    expect(status()).toBe("done");
  });

  test("an answer counts only for the question that it answered", () => {
    const work = { ...emptyWork("q"), answer: { chosen: [0], right: true, revision: "r1", at: 1 } };
    expect([quizStatus(work, "r1"), quizStatus(work, "r2")]).toEqual(["done", "new"]);
  });

  test("the learner continues where they stopped, or with the next lesson not done", () => {
    const { store } = browser().tab();
    const lessons = ["a", "b", "c"].map(lesson);
    const next = () => placeToContinue(store, lessons);
    expect(next()).toBeUndefined();
    markPlace(store, { lesson: lessons[1], heading: "half-way" });
    expect(next()).toEqual({ lesson: lessons[1], heading: "half-way" });
    pass(store, "b");
    expect(next()).toEqual({ lesson: lessons[2], heading: "" });
    pass(store, "c");
    expect(next().lesson).toBe(lessons[0]);
  });
});
