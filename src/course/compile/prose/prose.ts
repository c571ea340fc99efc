import GithubSlugger from "github-slugger";
import type { Element, Root as HtmlTree } from "hast";
import { toHtml } from "hast-util-to-html";
import { toString } from "hast-util-to-string";
import type { Root } from "mdast";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { visit } from "unist-util-visit";
import { ANCHOR_PREFIX } from "../../course";
import { lineOf, readFences } from "../fences/read-fences";
import { attempt, Slip, type Place, type Problem } from "../problem";
import type { Reader, Source } from "../source";
import { decorateAlert, decorateCodeBlock, wrapTable } from "./decorate";
import type { Highlight } from "./highlight";
import { embedImage, rewriteLink, type PageLink } from "./links";
import { toSafeHtmlTree, unmarkSlot } from "./sanitize";
import { sectionsOf } from "./sections";

export const markdown = unified().use(remarkParse).use(remarkGfm).freeze();

/** What one page is compiled with, and what its parts report to. */
export interface PageContext {
  /** The course's folder and the page's file. */
  folder: string;
  path: string;
  /** Empty for the front page. */
  slug: string;
  reader: Reader;
  highlight: Highlight;
  problems: Problem[];
  links: PageLink[];
}

/** Turns the markdown of one page, its hints and its quizzes into HTML. */
export class Prose {
  /** What links may point at. */
  readonly anchors = new Set<string>();
  readonly #slugger = new GithubSlugger();
  #parts = 0;

  constructor(readonly context: PageContext) {}

  /** Also fills in the fences with no role, which stay in the tree to be shown as code. */
  readFences(tree: Root, source: Source) {
    const fences = readFences(tree, source, this.context.reader, this.context.problems);
    for (const [node, fence] of fences) {
      Object.assign(node, { lang: fence.language, value: fence.source.text });
    }
    return fences;
  }

  /** Parses a text that may show code but hold no widget. */
  parseNested(source: Source): Root {
    const tree = markdown.parse(source.text);
    for (const fence of this.readFences(tree, source).values()) {
      if (!fence.role || fence.broken) continue;
      const message = `A "${fence.role}" fence cannot stand inside a hint or a quiz. Move it out, or remove its role.`;
      throw new Slip(fence.source.place, message);
    }
    return tree;
  }

  /** With `inline`, a lone paragraph gives just its content. */
  renderNested(tree: Root, source: Source, inline = false): string {
    const html = toSafeHtmlTree(tree, `part-${++this.#parts}-`);
    const [only, second] = html.children;
    const unwrap = inline && !second && only?.type === "element" && only.tagName === "p";
    return this.#finish(unwrap ? { type: "root", children: only.children } : html, source);
  }

  renderPage(tree: Root, source: Source) {
    const html = toSafeHtmlTree(tree, "");
    visit(html, "element", (node) => {
      if (!/^h[1-6]$/.test(node.tagName)) return;
      node.properties.id ??= ANCHOR_PREFIX + this.claimAnchor(toString(node));
      // The page's title is its one top heading.
      if (node.tagName === "h1") node.tagName = "h2";
    });
    return { sections: sectionsOf(html, this.context.slug), html: this.#finish(html, source) };
  }

  /** The id that GitHub gives this heading, so that one link works in both places. */
  claimAnchor(heading: string): string {
    const anchor = this.#slugger.slug(heading.normalize());
    this.anchors.add(anchor);
    return anchor;
  }

  #finish(tree: HtmlTree, source: Source): string {
    const tables: (() => void)[] = [];
    visit(tree, "element", (node, index = 0, parent) => {
      this.#decorate(node, source.locate(lineOf(node)));
      if (node.tagName === "table" && parent) {
        tables.push(() => (parent.children[index] = wrapTable(node)));
      }
    });
    for (const wrap of tables) wrap();
    return toHtml(tree, { allowDangerousHtml: true }).trim();
  }

  #decorate(node: Element, place: Place): void {
    const { context } = this;
    const { properties } = node;
    const tolerate = <T>(read: () => T) => attempt(context.problems, read, true);
    const embed = (url = "") => tolerate(() => embedImage(url, place, context));

    if (node.tagName === "a") properties.id ??= properties.name;
    if (properties.id) this.anchors.add(String(properties.id).slice(ANCHOR_PREFIX.length));
    if (properties.className?.toString() === "sr-only") properties.className = ["visually-hidden"];

    switch (node.tagName) {
      case "a":
        if (properties.href !== undefined) tolerate(() => rewriteLink(node, place, context));
        break;
      case "img":
        properties.src = embed(String(properties.src ?? ""));
        properties.alt ??= "";
        break;
      case "source":
        properties.srcSet = embed(String(properties.srcSet).trim().split(/,?\s/)[0]);
        break;
      case "input":
        properties.ariaLabel = properties.checked ? "Done" : "To do";
        break;
      case "blockquote":
        return decorateAlert(node);
      case "pre":
        return decorateCodeBlock(node, context.highlight);
      case "code":
        properties.translate = "no";
        break;
      case "div":
        return unmarkSlot(node);
    }
  }
}
