import type { Answer } from "./answer-call";
import { errorFor } from "./tools";

/**
 * Refuses the third equal call in a row, and those after it.
 * It remembers the last call, so make a new one for each task.
 */
export function stopRepeats(answer: Answer): Answer {
  let last = "";
  let times = 0;
  return async (call, tools) => {
    const key = JSON.stringify([call.name, call.input]);
    times = key === last ? times + 1 : 1;
    last = key;
    if (times < 3) return answer(call, tools);
    return errorFor(
      call,
      "Error: this call is a repeat, and was not run. Change your approach.",
    );
  };
}
