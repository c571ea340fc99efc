// Model ids are retired every year or so. They stand here and nowhere else.

/** The model for Anthropic's Messages API. */
export const MODEL = process.env.HARNESS_MODEL ?? "claude-sonnet-4-6";

/** The model for OpenAI's APIs, or for a server that speaks them. */
export const LLM_MODEL = process.env.LLM_MODEL ?? "gpt-5.5";

/**
 * The prices of the default MODEL, with cache entries of five minutes. They do
 * not follow HARNESS_MODEL: for another model, put its prices here.
 */
export const PRICE = { input: 3, output: 15, cacheWrite: 3.75, cacheRead: 0.3 };

/** US dollars for a million tokens of each kind. */
export type Price = typeof PRICE;

/**
 * A model that only this course has, with a window of 4,000 tokens. No real
 * API knows it: to use a real model, set this to MODEL.
 */
export const SMALL_MODEL = "practice-small";
