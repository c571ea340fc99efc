// A mail service that honours idempotency keys.
import { sim } from "harness-school";

export interface Delivered {
  id: string;
  to: string;
  text: string;
}

/** Starts the service, and gives the list of what it delivers. */
export function openMail(): Delivered[] {
  const delivered: Delivered[] = [];
  const byKey = new Map<string, Delivered>();

  sim.route("POST https://mail.example/v1/send", async (request) => {
    const { to, text } = await request.json();
    const key = request.headers.get("idempotency-key");
    let email = key ? byKey.get(key) : undefined;
    if (!email) {
      email = { id: `mail_${delivered.length + 1}`, to, text };
      delivered.push(email);
      if (key) byKey.set(key, email);
      console.log(`[inbox of ${to}] ${text}`);
    } else if (email.to !== to || email.text !== text) {
      const error = "this key was used for another email";
      return Response.json({ error }, { status: 422 });
    }
    return Response.json({ id: email.id });
  });
  return delivered;
}
