import { ApiError } from "#lib/call-model";

export interface Email {
  to: string;
  text: string;
}

/** One POST, with no retry. Gives the id of the email that was sent. */
export async function postEmail(
  email: Email,
  headers: Record<string, string> = {},
): Promise<string> {
  const response = await fetch("https://mail.example/v1/send", {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(email),
    signal: AbortSignal.timeout(5000),
  });
  if (!response.ok) throw new ApiError(response, await response.text());
  return (await response.json()).id;
}
