import { ANCHOR_PREFIX } from "../../course/course";

/** `#/<page>/<rest>`. The front page's name is empty; in a lesson, `rest` names a heading. */
export interface Route {
  page: string;
  rest: string;
}

export function hrefOf(page: string, rest = ""): string {
  return `#/${encodeURIComponent(page)}${rest && `/${encodeURIComponent(rest)}`}`;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function currentRoute(): Route {
  const [page = "", ...rest] = location.hash.replace(/^#\/?/, "").split("/");
  return { page: decode(page).normalize(), rest: decode(rest.join("/")) };
}

const SCROLL_REST_MS = 150;

/** Follows the address, and keeps each history entry's scroll position for Back and reload. */
class Router {
  route = $state.raw(currentRoute());
  #scrollToRestore: number | undefined = history.state?.scrollY;
  #hasMoved = false;
  #address = location.href;
  #scrollTimer?: ReturnType<typeof setTimeout>;

  constructor() {
    // Pages load after the browser's own attempt to restore.
    history.scrollRestoration = "manual";
    addEventListener("hashchange", () => this.#follow(history.state?.scrollY));
    addEventListener("click", ({ target }) => {
      // A link to the present address fires no event, yet should scroll to its heading again.
      const link = target instanceof Element ? target.closest("a") : null;
      if (link?.href === location.href) this.#follow();
    });
    addEventListener("scroll", () => {
      clearTimeout(this.#scrollTimer);
      this.#scrollTimer = setTimeout(() => {
        // The address changes before its event comes, and the new entry must not get this place.
        if (location.href === this.#address) history.replaceState({ scrollY }, "");
      }, SCROLL_REST_MS);
    });
  }

  /** Once the route's page shows: scrolls to the place it names, and moves focus there. */
  arrive(main: HTMLElement): void {
    const anchor = document.getElementById(ANCHOR_PREFIX + this.route.rest);
    for (let fold = anchor?.closest("details"); fold; fold = fold.parentElement?.closest("details"))
      fold.open = true;
    if (anchor && this.#scrollToRestore === undefined) anchor.scrollIntoView();
    else scrollTo(0, this.#scrollToRestore ?? 0);

    const start = anchor ?? (this.#hasMoved ? (main.querySelector("h1") ?? main) : undefined);
    if (start && start.tabIndex < 0) start.tabIndex = -1;
    start?.focus({ preventScroll: true });
  }

  #follow(scrollToRestore?: number): void {
    clearTimeout(this.#scrollTimer);
    this.#scrollToRestore = scrollToRestore;
    this.#hasMoved = true;
    this.#address = location.href;
    this.route = currentRoute();
  }
}

export const router = new Router();
