import * as fs from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { writeCourse } from "../../../e2e/support/course";
import { SCRATCH_LIMITS } from "../../course/home-project";
import { createNodeSandbox } from "../../sandbox/node/sandbox";
import { printed, programOf } from "../../sandbox/test-programs";
import { Scratch } from "./scratch";

/** A scratch folder with these files, and a file beside it that must not change. */
function project(files = {}) {
  const inside = Object.entries(files).map(([name, content]) => [`scratch/${name}`, content]);
  const top = writeCourse({ "outside/secret": "secret", ...Object.fromEntries(inside) });
  const root = join(top, "scratch");
  const filesIn = (cwd) =>
    Object.fromEntries(
      globSync("**", { cwd, dot: true, followSymbolicLinks: false }).map((name) => [
        name.replace(/^\.before\/[^/]+/, "before"),
        fs.readFileSync(join(cwd, name), "latin1"),
      ]),
    );
  async function run(code, { setup = undefined, ...options } = {}) {
    const scratch = new Scratch(root);
    const program = programOf(`import fs from "node:fs";\n${code}`, { setup });
    const { trace, failure } = await createNodeSandbox().run(
      { ...program, disk: scratch.load() },
      { onDisk: (changes) => scratch.save(changes), ...options },
    );
    expect(filesIn(join(top, "outside"))).toEqual({ secret: "secret" });
    expect(fs.readdirSync(top).sort()).toEqual(["course.yaml", "outside", "scratch"]);
    return { failure, output: printed(trace), report: scratch.report().join("\n") };
  }
  return { top, root, run, files: () => filesIn(root) };
}

test("the setup's files fill the gaps between the learner's, and every kind of write is saved", async () => {
  const { run, files } = project({ "a.txt": "mine", b: "file", "x.bin": Buffer.of(0, 255) });
  const { output, failure } = await run(
    `console.log(fs.readFileSync("a.txt", "utf8"));
    fs.copyFileSync("x.bin", "__proto__");
    await fs.promises.appendFile("c/d.txt", "!");
    const handle = await fs.promises.open("é.txt", "w");
    await handle.write("handle");
    fs.createWriteStream("stream.txt").end("stream");`,
    { setup: `sim.files({ "a.txt": "seed", "b/in-the-way": "seed", "c/d.txt": "seed" });` },
  );
  expect([output, failure]).toEqual(["mine\n", undefined]);
  expect(Object.entries(files()).sort()).toEqual([
    ["__proto__", "\x00\xff"],
    ["a.txt", "mine"],
    ["b", "file"],
    ["c/d.txt", "seed!"],
    ["stream.txt", "stream"],
    ["x.bin", "\x00\xff"],
    ["é.txt", "handle"],
  ]);
});

test("what a run replaces, moves or removes is kept as it first was", async () => {
  const { run, files } = project({ a: "A", "d/b": "B", "e/c": "C", "e/.git/HEAD": "H", f: "F" });
  const { report } = await run(`
    fs.writeFileSync("a", "1"); console.log("saved"); fs.writeFileSync("a", "2");
    fs.renameSync("d", "moved"); fs.writeFileSync("d", "now a file");
    fs.rmSync("e", { recursive: true });
    fs.rmSync("f"); fs.mkdirSync("f"); fs.writeFileSync("f/g", "G");`);
  expect(files()).toEqual({
    ...{ a: "2", "moved/b": "B", d: "now a file", "e/.git/HEAD": "H", "f/g": "G" },
    ...{ "before/a": "A", "before/d/b": "B", "before/e/c": "C", "before/f": "F" },
  });
  expect(report).toMatch(/4 files in scratch\/\.before\//);
});

test("files are on the disk by the next prompt, and an edit made meanwhile is kept", async () => {
  const { run, files, root } = project();
  const stop = new AbortController();
  const seen = [];
  await run(
    `for (const text of ["one", "two"]) {
      fs.writeFileSync("a", text);
      await new Promise((resolve) => process.stdin.once("data", resolve));
    }`,
    {
      signal: stop.signal,
      async readLine() {
        if (seen.push(files().a) === 1) fs.writeFileSync(join(root, "a"), "by the learner");
        else stop.abort();
        return { line: "" };
      },
    },
  );
  expect(seen).toEqual(["one", "two"]);
  expect(files()).toEqual({ a: "two", "before/a": "by the learner" });
});

test("no path or link leads out, to read or to write", async () => {
  const { run, top, root, files } = project({ ".git/config": "mine" });
  fs.symlinkSync(join(top, "outside"), join(root, "folder-link"));
  fs.symlinkSync(join(top, "outside/secret"), join(root, "file-link"));
  fs.linkSync(join(top, "outside/secret"), join(root, "hard"));
  const { output, report } = await run(`
    console.log(fs.readdirSync(".").join());
    for (const folder of ["../outside", ${JSON.stringify(join(top, "outside"))}, "folder-link", ".git", ".GIT"]) {
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(folder + "/secret", "changed");
    }
    fs.symlinkSync("/outside", "own-link");
    for (const file of ["file-link", "hard", "own-link/secret"]) fs.writeFileSync(file, "changed");`);
  expect(output).toBe("hard\n");
  expect(report).toContain('Not saved: "folder-link/secret": a link');
  expect(files()).toEqual({ ".git/config": "mine", hard: "changed", "before/hard": "secret" });
  expect(fs.readdirSync(root)).not.toContain("own-link");
});

test("code that the program compiles, as a model's test might be, gets no real modules", async () => {
  const { output } = await project({ a: "A" }).run(`
    const text = 'import("node:fs")';
    for (const load of [new Function("return " + text), () => eval(text), () => (0, eval)(text)])
      console.log(await load().then(() => "real", () => "refused"));`);
  expect(output).toBe("refused\n".repeat(3));
});

test("the folder trusts no name that it is given, and may not itself be a link", () => {
  const { top, root, files } = project({ a: "A" });
  const scratch = new Scratch(root);
  scratch.load();
  const names = ["../outside/secret", join(top, "outside/secret"), "a/../../b", "", ".before/a"];
  scratch.save(names.map((name) => ({ kind: "file", name, bytes: Buffer.from("changed") })));
  scratch.save(names.map((name) => ({ kind: "gone", name })));
  expect(
    scratch
      .report()
      .join()
      .match(/Not saved/g),
  ).toHaveLength(names.length);
  expect([files(), fs.readFileSync(join(top, "outside/secret"), "utf8")]).toEqual([
    { a: "A" },
    "secret",
  ]);
  fs.symlinkSync(join(top, "outside"), join(top, "linked"));
  expect(() => new Scratch(join(top, "linked")).load()).toThrow("not a link");
});

test("the size is bounded both ways", () => {
  const { root, files } = project({ a: "A" });
  const size = SCRATCH_LIMITS.megabytes * 2 ** 20 + 1;
  const scratch = new Scratch(root);
  scratch.load();
  scratch.save([{ kind: "file", name: "a", bytes: new Uint8Array(size) }]);
  expect([scratch.savedAll, files()]).toEqual([false, { a: "A" }]);
  fs.truncateSync(join(root, "a"), size);
  expect(() => new Scratch(root).load()).toThrow(
    "holds more than 5,000 files and folders or 50 MB",
  );
});
