import type { Element, ElementContent } from "hast";
import { toString } from "hast-util-to-string";
import type { Highlight } from "./highlight";

const ALERT = /^\[!(note|tip|important|warning|caution)\][ \t]*(\n|$)/i;

function element(tagName: string, className: string, children: ElementContent[]): Element {
  return { type: "element", tagName, properties: { className: className.split(" ") }, children };
}

/** GitHub's alerts: a quote whose first line is `[!NOTE]` or one of its kin. */
export function decorateAlert(quote: Element): void {
  const paragraph = quote.children.find((child) => child.type === "element");
  const text = paragraph?.tagName === "p" ? paragraph.children[0] : undefined;
  const match = text?.type === "text" && ALERT.exec(text.value);
  if (!paragraph || !match) return;

  text.value = text.value.slice(match[0].length);
  if (text.value === "") paragraph.children.shift();
  // Spaces after the marker make a line break.
  const [next] = paragraph.children;
  if (next?.type === "element" && next.tagName === "br") paragraph.children.shift();

  const kind = match[1]!.toLowerCase();
  const value = kind[0]!.toUpperCase() + kind.slice(1);
  const body = quote.children.filter((child) => child !== paragraph || child.children.length > 0);
  const title = element("p", "alert-title", [{ type: "text", value }]);
  Object.assign(quote, element("div", `alert alert-${kind}`, [title, ...body]));
}

const partsOf = (parent: Element) => parent.children.filter((child) => child.type === "element");

/** A table whose top left corner is empty has headings down its side too. */
function markRowHeadings(table: Element): void {
  const [corner, ...side] = partsOf(table)
    .flatMap(partsOf)
    .map((row) => partsOf(row)[0]);
  if (corner?.tagName !== "th" || corner.children.length > 0) return;
  corner.tagName = "td";
  for (const cell of side) {
    if (cell?.children.length) Object.assign(cell, { tagName: "th" }).properties.scope = "row";
  }
}

/** A wide table scrolls inside its own box, which the keyboard must be able to reach. */
export function wrapTable(table: Element): Element {
  markRowHeadings(table);
  const box = element("div", "table", [table]);
  box.properties.tabIndex = 0;
  return box;
}

export function decorateCodeBlock(pre: Element, highlight: Highlight): void {
  pre.properties = { ...pre.properties, className: ["code"], translate: "no", tabIndex: 0 };
  const [code] = pre.children;
  if (code?.type !== "element" || code.tagName !== "code") return;
  const language = String(code.properties.className ?? "").replace("language-", "");
  const value = highlight(toString(code).replace(/\n$/, ""), language);
  pre.children[0] = { ...code, properties: {}, children: [{ type: "raw", value }] };
}
