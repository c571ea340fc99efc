import { ApiError } from "#lib/call-model";

export const TEAMS = Array.from({ length: 24 }, (_, i) => `team-${i + 1}`);

/** One GET, with a timeout and no retry. */
export function get(url: string): Promise<Response> {
  return fetch(url, { signal: AbortSignal.timeout(5000) });
}

/** Follows a team's pages to the end. Throws on a bad status. */
export async function countTickets(team: string, getPage = get) {
  let count = 0;
  let url: string | null = `https://desk.example/teams/${team}/tickets`;
  while (url) {
    const response: Response = await getPage(url);
    if (!response.ok) throw new ApiError(response, await response.text());
    const page = await response.json();
    count += page.tickets.length;
    url = page.next;
  }
  return count;
}
