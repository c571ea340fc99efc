import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { stringFields, type Tool } from "./tools";
import { confine } from "./workspace";

/** Replaces `before` only if it stands in exactly one place. */
function replaceOnce(text: string, before: string, after: string): string {
  const at = text.indexOf(before);
  if (before === "") throw new Error("old_text is empty.");
  if (at === -1) throw new Error("old_text was not found. Read the file.");
  if (at !== text.lastIndexOf(before)) {
    throw new Error("old_text occurs more than once. Include more of it.");
  }
  return text.slice(0, at) + after + text.slice(at + before.length);
}

async function filesIn(folder: string): Promise<string[]> {
  const files: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.name === ".git" || entry.name === "node_modules") continue;
    if (entry.isFile()) files.push(entry.name);
    if (entry.isDirectory()) {
      const inside = await filesIn(`${folder}/${entry.name}`);
      files.push(...inside.map((file) => `${entry.name}/${file}`));
    }
  }
  return files.sort();
}

/** Tools to list, read, edit and write files, none of which leaves `root`. */
export function fileTools(root: string): Tool[] {
  return [
    {
      name: "list_files",
      description: "Lists all the files in the workspace.",
      input_schema: stringFields(),
      run: async () => (await filesIn(root)).join("\n") || "It is empty.",
    },
    {
      name: "read_file",
      description: "Reads a file in the workspace.",
      input_schema: stringFields("path"),
      run: ({ path }: { path: string }) =>
        readFile(confine(root, path), "utf8"),
    },
    {
      name: "edit_file",
      description: "Replaces old_text, which must occur once, with new_text.",
      input_schema: stringFields("path", "old_text", "new_text"),
      async run(edit: { path: string; old_text: string; new_text: string }) {
        const file = confine(root, edit.path);
        const text = await readFile(file, "utf8");
        await writeFile(file, replaceOnce(text, edit.old_text, edit.new_text));
        return `Edited ${edit.path}.`;
      },
    },
    {
      name: "write_file",
      description: "Creates a file, or overwrites all of it.",
      input_schema: stringFields("path", "content"),
      async run({ path, content }: { path: string; content: string }) {
        const file = confine(root, path);
        await mkdir(dirname(file), { recursive: true });
        await writeFile(file, content);
        return `Wrote ${path}.`;
      },
    },
  ];
}
