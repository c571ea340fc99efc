import { sim } from "harness-school";

sim.files({
  "desk/todo.txt": "Hand in the thesis on Friday.",
  "desk/scratch.txt": "asdf",
  "desk/thesis.txt": "Four years of work.",
});
