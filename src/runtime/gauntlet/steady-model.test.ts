import { expect, test } from "vitest";
import { SteadyModel } from "./steady-model";

const message = (role, text) => ({ role, text, calls: [], results: [] });

test("hides a nudge, but not the same words said later in earnest", () => {
  const steady = new SteadyModel();
  const shown = [];
  const model = ({ messages }) => {
    shown.push(messages.map(({ text }) => text));
    return { text: "Done." };
  };
  const ask = (...messages) => steady.next(model, { system: "", tools: [], messages }, {});
  const task = message("user", "Mend it.");
  const report = message("user", "The tests fail.");

  ask(task).hold();
  ask(task, report);
  ask(task, report, message("assistant", "Done."), report);

  expect(shown).toEqual([["Mend it."], ["Mend it.", "Done.", "The tests fail."]]);
});
