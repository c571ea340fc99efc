// Model ids are retired every year or so. They stand here and nowhere else.

/** The model for Anthropic's Messages API. */
export const MODEL = process.env.HARNESS_MODEL ?? "claude-sonnet-4-6";

/** The model for OpenAI's APIs, or for a server that speaks them. */
export const LLM_MODEL = process.env.LLM_MODEL ?? "gpt-5.5";

/** US dollars for a million tokens on MODEL. Change the two together. */
export const PRICE = { input: 3, output: 15, cacheWrite: 3.75, cacheRead: 0.3 };

/** A model that only this course has, with a window of 4,000 tokens. */
export const SMALL_MODEL = "practice-small";
