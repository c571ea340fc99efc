import { sim } from "harness-school";

sim.delay("/v1/messages", 500);
sim.model.reply(
  ...Array(100).fill({ calls: [{ name: "next_page", input: {} }] }),
);
