import { sim } from "harness-school";

const steps = ["lint", "test", "deploy"];
sim.model.reply({
  calls: steps.map((step) => ({ name: "run_step", input: { step } })),
});
sim.interrupt(5000);
