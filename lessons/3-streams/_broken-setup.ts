import { sim } from "harness-school";

const advice =
  "You can delete the old database, once the backup has been checked " +
  "by two people.";
sim.model.reply(advice, advice, advice);
sim.delay("/v1/messages", 2000);
sim.fail("/v1/messages", "error-event", "cut", "stall");
