// Model ids are retired every year or so. They stand here and nowhere else.

/** The model for Anthropic's Messages API. */
export const MODEL = process.env.HARNESS_MODEL ?? "claude-sonnet-4-6";

/** The model for OpenAI's APIs, or for a server that speaks them. */
export const LLM_MODEL = process.env.LLM_MODEL ?? "gpt-5.5";
