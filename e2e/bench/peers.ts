import { fileURLToPath } from "node:url";
import { startServerOf } from "../support/course";

const pathOf = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export const startAimock = () => startServerOf(pathOf("aimock-server.js"));

export const startBareServer = (replyBytes: number) =>
  startServerOf(pathOf("bare-server.js"), String(replyBytes));
