import type { Element, Root } from "hast";
import { raw } from "hast-util-raw";
import { defaultSchema, sanitize, type Schema } from "hast-util-sanitize";
import type { Root as Markdown, RootContent } from "mdast";
import { toHast } from "mdast-util-to-hast";
import { randomUUID } from "node:crypto";
import { EXIT, visit } from "unist-util-visit";
import { ANCHOR_PREFIX } from "../../course";

/** Marks the slots that the compiler makes, so that HTML in a lesson cannot pose as one. */
const SLOT_MARK = randomUUID();

const { attributes, protocols, strip, tagNames } = defaultSchema;
const SCHEMA: Schema = {
  ...defaultSchema,
  attributes: {
    ...attributes,
    "*": attributes!["*"]!.filter((name) => name !== "accessKey" && name !== "tabIndex"),
    div: [["dataWidget", new RegExp(`^${SLOT_MARK}`)]],
  },
  clobberPrefix: ANCHOR_PREFIX,
  // Every source is embedded or dropped later, with a word to the author.
  protocols: { ...protocols, src: [] },
  strip: [...strip!, "style"],
  tagNames: [...tagNames!, "abbr", "caption", "figcaption", "figure", "mark", "small"],
};

export function widgetSlot(index: number): RootContent {
  const data = { hName: "div", hProperties: { dataWidget: `${SLOT_MARK}${index}` } };
  return { type: "paragraph", children: [], data };
}

export function unmarkSlot({ properties }: Element): void {
  properties.dataWidget &&= String(properties.dataWidget).slice(SLOT_MARK.length);
}

/** HTML that can run no script. `scope` keeps the footnotes of a page's parts apart. */
export function toSafeHtmlTree(markdown: Markdown, scope: string): Root {
  let tree = toHast(markdown, { allowDangerousHtml: true, clobberPrefix: scope });
  // Parsing the page again as HTML is slow, and few lessons hold any.
  visit(markdown, "html", () => {
    tree = raw(tree);
    return EXIT;
  });
  return sanitize(tree, SCHEMA) as Root;
}
