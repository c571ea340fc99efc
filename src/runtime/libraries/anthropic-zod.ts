import * as betaZod from "@anthropic-ai/sdk/helpers/beta/zod";
import * as zod from "@anthropic-ai/sdk/helpers/zod";

export const modules = {
  "@anthropic-ai/sdk/helpers/zod": zod,
  "@anthropic-ai/sdk/helpers/beta/zod": betaZod,
};
