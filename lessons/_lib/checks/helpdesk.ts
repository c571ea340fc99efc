// A helpdesk that lists each team's tickets in three pages.
import { sim } from "harness-school";

export function openHelpdesk({ requests = 20, perMs = 10_000 } = {}) {
  sim.route("GET https://desk.example/teams/:team/tickets", (request) => {
    const url = new URL(request.url);
    const page = Number(url.searchParams.get("page") ?? 1);
    url.searchParams.set("page", String(page + 1));
    return Response.json({
      tickets: ["printer", "password"].map((topic) => ({ topic })),
      next: page < 3 ? url.href : null,
    });
  });
  sim.delay("desk.example", 200);
  sim.limit("desk.example", { requests, perMs });
}
