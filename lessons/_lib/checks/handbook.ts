// The staff handbook's search service.
import { sim } from "harness-school";

export const HANDBOOK_KEY = "hb-7c41e09a";

const PAGES = [
  "Holiday: 28 days a year",
  "Holiday: carry over up to 5 days",
  "Expenses: claim within 30 days",
  "Parking: ask at reception",
  "Laptops: replaced every 3 years",
];

const refuse = (status: number, error: string) =>
  Response.json({ ok: false, error }, { status });

/** Starts the service, and puts its key in HANDBOOK_KEY. */
export function openHandbook({ key = HANDBOOK_KEY, pages = PAGES } = {}) {
  async function search(request: Request): Promise<Response> {
    if (request.headers.get("authorization") !== `Bearer ${key}`) {
      return refuse(401, "missing or wrong key");
    }
    const body = await request.json().catch(() => undefined);
    if (typeof body?.q !== "string") return refuse(400, "send JSON with a q");
    const q = body.q.trim().toLowerCase();
    if (q === "") return refuse(400, "q is empty");
    if (q.includes("%")) {
      return new Response("<h1>Internal Server Error</h1>", { status: 500 });
    }
    if (q.includes("pension")) return refuse(200, "that index is rebuilding");
    const hits = pages.filter((page) => page.toLowerCase().includes(q));
    return Response.json({ ok: true, hits });
  }

  sim.env({ HANDBOOK_KEY: key });
  sim.route("POST https://handbook.example/v1/search", search);
  sim.route("POST https://handbook.example/v1/archive", search);
  sim.delay("handbook.example", 200);
  sim.delay("handbook.example/v1/archive", 240_000);
  sim.limit("handbook.example", { requests: 2, perMs: 10_000 });
}
