import * as sdk from "openai";

export const client = sdk.OpenAI.prototype;

export const modules = { openai: sdk };
