import { fileURLToPath } from "node:url";

/** The package's built parts. Every chunk of the command line lies in `dist/cli`. */
export const DIST = fileURLToPath(new URL("..", import.meta.url));
