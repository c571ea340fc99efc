import * as sdk from "@anthropic-ai/sdk";
import * as betaJsonSchema from "@anthropic-ai/sdk/helpers/beta/json-schema";
import * as jsonSchema from "@anthropic-ai/sdk/helpers/json-schema";

export const client = sdk.BaseAnthropic.prototype;

export const modules = {
  "@anthropic-ai/sdk": sdk,
  "@anthropic-ai/sdk/helpers/json-schema": jsonSchema,
  "@anthropic-ai/sdk/helpers/beta/json-schema": betaJsonSchema,
};
