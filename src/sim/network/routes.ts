import type { WireRequest } from "../wire";

export type RouteHandler = (
  request: Request,
  context: { params: Record<string, string> },
) => Response | Promise<Response>;

export interface Route {
  pattern: string;
  method?: string;
  host: string;
  path: RegExp;
  handler: RouteHandler;
}

export function parseRoute(pattern: string, handler: RouteHandler): Route {
  const [, method, address] = /^\s*(?:([a-z]+)\s+)?(https?:\/\/\S+)\s*$/i.exec(pattern) ?? [];
  if (!address || !URL.canParse(address) || typeof handler !== "function") {
    throw new TypeError(
      `sim.route needs a pattern such as "GET https://host/items/:id" and a handler; got "${pattern}".`,
    );
  }
  const { host, pathname } = new URL(address);
  const source = pathname
    .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
    .replace(/\*/g, ".*")
    .replace(/\/:([a-z_]\w*)/gi, "/(?<$1>[^/]+)");
  return { pattern, method: method?.toUpperCase(), host, path: new RegExp(`^${source}$`), handler };
}

export function fits(route: Route, { method, path }: WireRequest): boolean {
  return (route.method ?? method) === method && route.path.test(path);
}

export async function callRoute(route: Route, { method, url, path, headers, body }: WireRequest) {
  const groups = Object.entries(route.path.exec(path)?.groups ?? {});
  const params = Object.fromEntries(groups.map(([name, text]) => [name, decodeURIComponent(text)]));
  const hasBody = body !== "" && method !== "GET" && method !== "HEAD";
  const request = new Request(url, { method, headers, body: hasBody ? body : null });
  const response = await route.handler(request, { params });
  if (response instanceof Response) return response;
  throw new TypeError(`The handler of "${route.pattern}" must return a Response.`);
}
