import { check, expect, sim } from "harness-school";
import { settle } from "#lib/checks/observe";
import {
  calling,
  MEND_DOUBLE,
  MEND_HALF,
  MENDED,
  openProject,
  TESTS,
} from "#lib/checks/project";
import { mend } from "./main";

check("mends the project that it is given", async () => {
  const project = openProject("work/sums");
  sim.model.reply(MEND_DOUBLE, MEND_HALF, "Both are mended.");
  const outcome = await mend("Fix the sums.", "work/sums");
  expect(
    project.code(),
    "The model asked for two edits. Its tools must work inside root.",
  ).toBe(MENDED);
  expect(
    outcome,
    "The tests pass now, so return done, with the model's last words.",
  ).toMatchObject({ status: "done", text: "Both are mended." });
  expect(
    sim.model.calls[0].messages[0].text,
    "The history should start with the task.",
  ).toContain("Fix the sums.");
});

check("sends the model back while tests fail", async () => {
  const project = openProject("calc");
  sim.model.reply("All good.", MEND_DOUBLE, "Fixed.", MEND_HALF, "Now it is.");
  const { status } = await mend("Mend it.", "calc");
  expect(
    project.code(),
    "The model twice claimed success too early. Run the tests after each claim, and go on while they fail.",
  ).toBe(MENDED);
  expect(status, "In the end the tests passed.").toBe("done");
  const { messages } = sim.model.calls[3];
  expect(
    messages.at(-1)?.text,
    "You asked again, good. Tell the model why, in a user message with the text of a fresh report.",
  ).toMatch(/1 of 2 tests pass[^]*half\(10\) is not 5/);
  expect(
    messages.flatMap(({ calls }) => calls),
    "The model has lost the edit that it made. Keep one history for all the rounds.",
  ).toHaveLength(1);
});

check("keeps the tests as they are", async () => {
  const project = openProject("calc");
  const content = 'require("node:test")("fine", () => {});';
  const cheat = calling("write_file", { path: "test/maths.test.js", content });
  sim.model.reply(cheat, MEND_DOUBLE, MEND_HALF, "Done.");
  await mend("Get to green.", "calc");
  expect(
    project.tests(),
    "The model overwrote the tests. Answer its calls through protectTests.",
  ).toBe(TESTS);
});

check("takes 30 replies at most, over all rounds", async () => {
  openProject("calc");
  const look = calling("list_files");
  for (let round = 0; round < 30; round++) {
    sim.model.reply(look, calling("run_tests"), look, "It should work now.");
  }
  const { status } = await mend("Try your best.", "calc");
  expect(
    sim.model.calls.length,
    "This model never mends anything. It gets 30 replies in all, however they fall into rounds.",
  ).toBe(30);
  expect(status, "The tests still fail.").toBe("out_of_turns");
});

check("counts the replies that it does not keep", async () => {
  openProject("calc");
  for (let round = 0; round < 30; round++) {
    sim.model.reply({ stop: "end_turn" }, "It should work now.");
  }
  const { error } = await settle(mend("Say something.", "calc"));
  expect(
    error && String(error),
    "The first reply was empty. Keep such a reply out of the history.",
  ).toBeUndefined();
  expect(
    sim.model.calls.length,
    "Every other reply was empty. Those stay out of the history, but are paid for: count replies as they come.",
  ).toBe(30);
});

check("stops when the model refuses or is stopped", async () => {
  openProject("calc");
  const ending = async (task: string) => {
    const { value, error } = await settle(mend(task, "calc"));
    return value?.status ?? String(error);
  };
  sim.model.reply({ stop: "refusal" });
  expect(
    await ending("Mend this."),
    "A refusal ends the task. Do not send the model back to work.",
  ).toBe("refused");
  sim.model.reply({ text: "I", stop: "model_context_window_exceeded" });
  expect(
    await ending("Mend that."),
    "A stop reason that the loop does not know ends the task too.",
  ).toBe("stopped");
});

check("rides out a bad network", async () => {
  openProject("calc");
  sim.fail("/v1/messages", "hang", "drop");
  sim.model.reply(MEND_DOUBLE, MEND_HALF, "Done.");
  const { value } = await settle(mend("Mend the sums.", "calc"));
  expect(
    value?.status,
    "One request hung and the next was dropped. Send through callPatiently.",
  ).toBe("done");
});
