import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Draft } from "../draft";
import { WorkStore } from "../store";
import { LARGEST_HAND_IN, readHandIn, Refusal, tidyName, writeHandIn } from "./format";
import { readPile } from "./pile";
import { fileOf, handInOf, workWith } from "./test-hand-ins";
import { fileNameOf, mayBeAnothers, packWork, unpackWork } from "./transfer";

/** Learners hold files like this one. Never change it: add another beside it for a new format. */
const FORMAT_1 = readFileSync(new URL("fixtures/format-1.json", import.meta.url), "utf8");
const COURSE = { id: "test", title: "A course" };
const SEEDED = { seed: 6, numRuns: 200 };

const read = (content) => readHandIn(Buffer.from(content), "test");
const changed = (change) => JSON.stringify({ ...JSON.parse(FORMAT_1), ...change });

function storeOn(items = new Map()) {
  const storage = {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
  return new WorkStore("test", () => storage);
}
const edit = (store, code, starter = "start") => new Draft(store, "ex", starter).edit(code);
const fileFrom = (store, name = "A") => read(writeHandIn(packWork(store, COURSE, name).handIn));
const codes = (store) => store.get("ex").versions.map(({ code }) => code);

describe("a file", () => {
  test("of format 1 opens whole, and is handed on whole after a reload", () => {
    const { course, name, work, notes, unreadable } = JSON.parse(FORMAT_1);
    const items = new Map();
    unpackWork(storeOn(items), read(FORMAT_1));
    unpackWork(storeOn(items), read(FORMAT_1));
    const savedAt = expect.any(Number);
    expect(fileFrom(storeOn(items), name)).toEqual({
      course,
      name,
      savedAt,
      work,
      notes,
      unreadable,
    });
  });

  test.each([
    ["a byte-order mark", `\ufeff${FORMAT_1}`],
    ["CRLF", FORMAT_1.replaceAll("\n", "\r\n")],
    ["blank lines around it", `\n\n${FORMAT_1}\n\n`],
    ["a decomposed name", changed({ name: " Zoë  Ångström".normalize("NFD") })],
    ["fields that are not known", changed({ marks: 100 })],
  ])("reads the same with %s", (_, text) => expect(read(text)).toEqual(read(FORMAT_1)));

  test.each([
    ["", /is empty/],
    [Buffer.from(`\ufeff${FORMAT_1}`, "utf16le"), /UTF-16.*save it as UTF-8/],
    [Buffer.from(fileOf("A", []).content, "utf16le"), /UTF-16/],
    [Buffer.from(FORMAT_1, "latin1"), /ANSI/],
    [FORMAT_1.slice(0, 500), /is damaged: it was cut short/],
    ["Dear instructor,", /is not a hand-in/],
    ["null", /is not a hand-in/],
    [changed({ format: null }), /is damaged: "format"/],
    [changed({ format: 2 }), /newer release/],
    [changed({ name: " \n" }), /"name" is missing or wrong/],
    [changed({ work: [{ id: "a" }, { id: "a" }] }), /an exercise twice/],
    [changed({ course: { id: "chem", title: "Chemistry" } }), /another course: “Chemistry”/],
    [Buffer.alloc(LARGEST_HAND_IN + 1), /too large: 33 MB, where the limit is 32 MB/],
  ])("that cannot be used is refused with the cause (%#)", (content, message) => {
    expect(() => read(content)).toThrow(message);
  });

  test("with one bad record keeps it as text, and the others as work", () => {
    const { work, unreadable } = read(FORMAT_1.replace('"hints": 2', '"hints": -2'));
    expect(work).toHaveLength(2);
    expect(unreadable[1]).toEqual({ id: "retry-once", text: expect.stringContaining("tries = 3") });
  });

  test("has a name that any disk takes", () => {
    const name = fileNameOf(handInOf(`../<b>:${"𠮷".repeat(150)}`, [], "語".repeat(99)));
    expect(name).toMatch(/^b-𠮷+_語+_2027-01-0\d\.json$/u);
    expect(Buffer.byteLength(name)).toBeLessThan(255);
  });

  test("leaves out a pasted key, but not one that the author put in the starter", () => {
    const [real, prop] = [`sk-${"r".repeat(48)}`, `sk-${"p".repeat(48)}`];
    const store = storeOn();
    edit(store, `${prop}\n${real}`, prop);
    const { handIn, keysLeftOut } = packWork(store, COURSE, "A");
    expect([handIn.work[0].versions[0].code, keysLeftOut]).toEqual([`${prop}\nKEY_LEFT_OUT`, true]);
  });
});

describe("the reader", () => {
  const anyText = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("__proto__", "constructor", "\ud800", "a\r\nb"),
  );
  const readsOrRefuses = (content) => {
    let handIn;
    try {
      handIn = read(content);
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
      return;
    }
    expect(read(writeHandIn(handIn))).toEqual(handIn);
    const items = new Map();
    unpackWork(storeOn(items), handIn);
    expect(storeOn(items).all()).toHaveLength(handIn.work.length);
  };

  test("gives back any name, id and code", () => {
    const records = fc.uniqueArray(fc.tuple(anyText, anyText), { selector: ([id]) => id });
    const property = fc.property(anyText.map(tidyName).filter(Boolean), records, (name, pairs) => {
      const handIn = handInOf(
        name,
        pairs.map(([id, code]) => workWith(id, code)),
      );
      expect(read(writeHandIn(handIn))).toEqual(handIn);
    });
    fc.assert(property, SEEDED);
  });

  test("reads or refuses a file with any bytes cut out or put in", () => {
    const bytes = Buffer.from(FORMAT_1);
    const property = fc.property(
      fc.nat(bytes.length),
      fc.nat(40),
      fc.uint8Array({ maxLength: 3 }),
      (at, cut, put) =>
        readsOrRefuses(Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)])),
    );
    fc.assert(property, SEEDED);
  });

  test("reads or refuses a file with any value in any place", () => {
    const property = fc.property(fc.nat(100), fc.jsonValue(), (place, other) =>
      readsOrRefuses(
        JSON.stringify(JSON.parse(FORMAT_1), (_, value) => (place-- === 0 ? other : value)),
      ),
    );
    fc.assert(property, SEEDED);
  });
});

describe("opening", () => {
  test("says what it did, and drops only code that was edited further", () => {
    const [school, home] = [storeOn(), storeOn()];
    edit(school, "one");
    const first = fileFrom(school);
    expect(unpackWork(home, first)).toEqual({ updated: ["ex"], newerHere: [], both: [] });
    expect(unpackWork(home, first)).toEqual({ updated: [], newerHere: [], both: [] });
    edit(home, "two");
    expect(unpackWork(home, first).newerHere).toEqual(["ex"]);
    expect(codes(home)).toEqual(["two"]);
    edit(school, "three");
    expect(unpackWork(home, fileFrom(school)).both).toEqual(["ex"]);
    expect(codes(home).sort()).toEqual(["three", "two"]);
  });

  test("asks first where the work here may be another's", () => {
    const [here, elsewhere] = [storeOn(), storeOn()];
    edit(elsewhere, "theirs");
    expect(mayBeAnothers(here, fileFrom(elsewhere))).toBe(false);
    edit(here, "mine");
    expect(mayBeAnothers(here, fileFrom(elsewhere))).toBe(true);
    fileFrom(here, "Zoë");
    expect(mayBeAnothers(here, fileFrom(elsewhere, "ZOË "))).toBe(false);
    expect(mayBeAnothers(here, fileFrom(elsewhere, "B"))).toBe(true);
  });
});

describe("a wipe", () => {
  test("is not undone by a tab that slept through it", () => {
    const items = new Map();
    const awake = storeOn(items);
    edit(awake, "private");
    const asleep = storeOn(items);
    awake.wipe();
    edit(asleep, "private, and one more key");
    expect([...items.values()].join()).not.toContain("private");
    expect(codes(asleep)).toEqual([]);
  });

  test("is not undone by news of an earlier edit that comes late", () => {
    const items = new Map();
    const [a, b] = [storeOn(items), storeOn(items)];
    edit(a, "private");
    const [[key, newValue]] = items;
    a.wipe();
    b.receive({ key, newValue });
    expect([...items.values()].join()).not.toContain("private");
  });
});

describe("a zip", () => {
  const good = (name) => strToU8(fileOf(name, [workWith("ex", "code ".repeat(50))]).content);
  async function open(bytes, name = "all.zip") {
    const lines = [];
    for await (const { file, handIn, problem } of readPile(new File([bytes], name), "test")) {
      lines.push(`${file} ${handIn?.name ?? problem}`);
    }
    return lines;
  }

  test("is read as an LMS writes it, whatever it is called", async () => {
    const zip = zipSync({
      "Zoë_1_file/": new Uint8Array(),
      "Zoë_1_file/work (1).txt": good("Zoë"),
      "__MACOSX/._work.json": strToU8("junk"),
      ".DS_Store": strToU8("junk"),
      "B.zip": zipSync({ "b.json": good("B") }),
    });
    expect(await open(zip, "download")).toEqual([
      "download/Zoë_1_file/work (1).txt Zoë",
      expect.stringMatching(/^download\/B.zip is itself a zip/),
    ]);
  });

  test("loses nobody to a damaged entry, or to two with one name", async () => {
    const zip = Buffer.from(
      zipSync({ "a1.json": good("A"), "bad.json": good("X"), "a2.json": good("B") }),
    );
    const start = zip.indexOf("bad.json") + "bad.json".length;
    zip.fill(255, start, start + 20);
    const twins = Buffer.from(zip.toString("latin1").replaceAll("a2.json", "a1.json"), "latin1");
    expect(await open(twins)).toEqual([
      "all.zip/a1.json A",
      expect.stringMatching(/bad.json could not be unpacked/),
      "all.zip/a1.json B",
    ]);
  });

  test("is never unpacked past the size that it declares", async () => {
    const zip = Buffer.from(zipSync({ "a.json": good("A"), "b.json": good("B") }));
    zip.writeUInt32LE(60, zip.indexOf("PK\x01\x02", 0, "latin1") + 24);
    expect(await open(zip)).toEqual([
      expect.stringMatching(/a.json is damaged/),
      "all.zip/b.json B",
    ]);
  });

  test("gives some answer however it is damaged", async () => {
    const zip = zipSync({ "a.json": good("A"), "b.json": good("B") });
    const property = fc.asyncProperty(
      fc.nat(zip.length - 1),
      fc.nat(255),
      fc.boolean(),
      async (at, byte, cut) => {
        expect(await open(cut ? zip.slice(0, at) : zip.with(at, byte))).not.toEqual([]);
      },
    );
    await fc.assert(property, SEEDED);
  });
});
