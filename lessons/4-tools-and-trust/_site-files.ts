import { symlinkSync } from "node:fs";
import { sim } from "harness-school";

sim.files({
  "site/index.html": "<h1>Corner Bakery</h1>",
  "site/menu.txt": "Bun: 2.50\nLoaf: 4.00\nScone: 2.50",
  "site-private/wages.csv": "baker,31000",
  ".env": "DATABASE_PASSWORD=rye-and-caraway",
});
symlinkSync("../site-private", "site/shared");
