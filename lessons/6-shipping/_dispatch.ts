import type { Action } from "#lib/resume/actions";
import type { Cut } from "#lib/resume/power-cut";
import { stringFields } from "#lib/tools";

export const TASK =
  "Charge order 17, ship order 17 and email ada@example.com saying Thanks";

/** The keys that the payment service has seen. It outlives our crashes. */
const charged = new Set<string>();

/** With `cut`, the power fails just after the courier has been booked. */
export function dispatchTools(cut?: Cut): Action[] {
  return [
    {
      name: "charge_order",
      description: "Charges the customer's card for an order.",
      input_schema: stringFields("order"),
      repeatable: true,
      async run({ order }, key = crypto.randomUUID()) {
        if (!charged.has(key)) console.log(`[bank] charged for ${order}`);
        charged.add(key);
        return "Paid.";
      },
    },
    {
      name: "ship_order",
      description: "Books a courier to ship an order.",
      input_schema: stringFields("order"),
      repeatable: false,
      async run({ order }) {
        console.log(`[courier] van sent for ${order}`);
        await cut?.();
        return "On its way.";
      },
    },
    {
      name: "send_email",
      description: "Sends an email.",
      input_schema: stringFields("to", "text"),
      repeatable: false,
      async run({ to, text }) {
        console.log(`[inbox of ${to}] ${text}`);
        return "Sent.";
      },
    },
  ];
}
