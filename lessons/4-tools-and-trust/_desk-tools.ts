import { rm } from "node:fs/promises";
import { fileTools } from "#lib/file-tools";
import { stringFields, type Tool } from "#lib/tools";
import { confine } from "#lib/workspace";

export const tools: Tool[] = [
  ...fileTools("desk"),
  {
    name: "delete_file",
    description: "Deletes a file for good.",
    input_schema: stringFields("path"),
    async run({ path }: { path: string }) {
      await rm(confine("desk", path));
      console.log(`[deleted ${path}]`);
      return `Deleted ${path}.`;
    },
  },
];
