import { memfs } from "memfs";

export function createFileSystem(workingDirectory: string) {
  const { fs } = memfs({}, workingDirectory);
  fs.mkdirSync(workingDirectory, { recursive: true });
  fs.mkdirSync("/tmp");
  return fs;
}
