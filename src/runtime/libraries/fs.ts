import { memfs } from "memfs";

export function createFileSystem(workingDirectory: string) {
  const { fs } = memfs();
  fs.mkdirSync(workingDirectory);
  fs.mkdirSync("/tmp");
  return fs;
}
