import { sim } from "harness-school";

const SMALL_PRINT = "Each party bears its own costs in all things.\n".repeat(
  200,
);
const contract = (days: number) =>
  `${SMALL_PRINT}The notice period is ${days} days.\n${SMALL_PRINT}`;

sim.files({
  "contracts/flour.txt": contract(30),
  "contracts/power.txt": contract(90),
  "contracts/vans.txt": contract(14),
});
