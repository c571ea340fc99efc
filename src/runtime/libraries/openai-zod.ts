import * as zod from "openai/helpers/zod";

export const modules = { "openai/helpers/zod": zod };
