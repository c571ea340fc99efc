import { sim } from "harness-school";

sim.model.reply("Try the crème brûlée 🍮 at the café by the station.");
sim.delay("/v1/messages", 6000);
