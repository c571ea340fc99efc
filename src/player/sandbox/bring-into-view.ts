/** An attachment for what appears on request, so that it does not appear below the fold, unseen. */
export function bringIntoView(element: Element): void {
  element.scrollIntoView({ block: "nearest" });
}
