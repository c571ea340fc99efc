import { type Command, InvalidArgumentError, Option } from "commander";
import type { Vendor } from "../../sim/wire";
import { parseKey } from "../api";
import { parseCap } from "../run";

const DEFAULT_TOKEN_BUDGET = 1_000_000;
const DEFAULT_RATE = 60;

export interface RelayFlags {
  relay: Vendor;
  classCode: string;
  model: string;
  tokenBudget: number;
  rate: number;
}

function parseModel(text: string): string {
  if (/^\S+$/.test(text)) return text;
  throw new InvalidArgumentError("A model's id is one word, such as claude-sonnet-4-6.");
}

export function addRelayOptions(command: Command): Command {
  const vendors: Vendor[] = ["anthropic", "openai"];
  return command
    .addOption(
      new Option(
        "--relay <provider>",
        "lend the class your key, from the environment, at /relay",
      ).choices(vendors),
    )
    .option("--class-code <CODE>", "what learners give the relay in place of a key", parseKey)
    .option("--model <ID>", "the one model that the relay offers", parseModel)
    .option(
      "--token-budget <N>",
      "tokens for the whole class, in and out",
      parseCap,
      DEFAULT_TOKEN_BUDGET,
    )
    .option("--rate <N>", "requests a minute from one address", parseCap, DEFAULT_RATE)
    .hook("preAction", () => {
      const { relay, classCode, model } = command.opts<Partial<RelayFlags>>();
      const given = (name: string) => command.getOptionValueSource(name) === "cli";
      if (relay && !(classCode && model)) {
        command.error("error: --relay needs --class-code CODE and --model ID.");
      }
      if (!relay && ["classCode", "model", "tokenBudget", "rate"].some(given)) {
        command.error(
          "error: --class-code, --model, --token-budget and --rate belong to a relay. Add --relay anthropic or --relay openai.",
        );
      }
    });
}
