import { parse } from "acorn";

export function lineOfError(script: string): number {
  try {
    parse(script, { ecmaVersion: "latest" });
    return 1;
  } catch (error) {
    return (error as { loc?: { line: number } }).loc?.line ?? 1;
  }
}
