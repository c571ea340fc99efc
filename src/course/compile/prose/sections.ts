import type { Root } from "hast";
import { toString } from "hast-util-to-string";
import { SKIP, visit } from "unist-util-visit";
import { ANCHOR_PREFIX, type SearchSection } from "../../course";

/** A page's prose as plain text, cut at its headings. */
export function sectionsOf(tree: Root, slug: string): SearchSection[] {
  let section: SearchSection = { slug, id: "", heading: "", text: "" };
  const sections = [section];
  visit(tree, (node) => {
    if (node.type === "text") section.text += node.value.replace(/^\[![a-z]+\]/i, "");
    if (node.type !== "element" || !/^h\d$/.test(node.tagName)) return;
    // The heading over the footnotes is for screen readers, and no place to be sent to.
    if (!node.properties.className) {
      const id = String(node.properties.id).slice(ANCHOR_PREFIX.length);
      sections.push((section = { slug, id, heading: toString(node), text: "" }));
    }
    return SKIP;
  });
  return sections.map((each) => ({ ...each, text: each.text.replace(/\s+/g, " ").trim() }));
}
