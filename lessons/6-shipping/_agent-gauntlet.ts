import { expect, gauntlet, sim } from "harness-school";
import { settle } from "#lib/checks/observe";
import {
  calling,
  MEND_DOUBLE,
  MEND_HALF,
  MENDED,
  openProject,
} from "#lib/checks/project";
import { mend } from "./main";

gauntlet(
  "keeps its three promises",
  async (schedule) => {
    const project = openProject("calc");
    const test = calling("run_tests");
    sim.model.reply(MEND_DOUBLE, "Fixed.", test, MEND_HALF, "Now it is.");

    const { value, error } = await settle(mend("Mend the sums.", "calc"));

    const ending = value?.status ?? String(error);
    if (schedule.met("refusal")) {
      expect(ending, "The model refused, which ends the task.").toBe("refused");
    } else if (schedule.recoverable()) {
      expect(
        ending,
        "This run could have been finished. Look at its last request.",
      ).toBe("done");
    }
    expect(
      ending !== "done" || project.code() === MENDED,
      "The agent said done, but the code is not as the model meant it.",
    ).toBe(true);
  },
  { spareCall: { name: "list_files", input: {} } },
);
