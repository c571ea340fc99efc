import type { Root } from "mdast";
import { toString } from "mdast-util-to-string";
import type { SearchSection } from "../course";
import { extractWidgets, type Widget } from "./fences/widgets";
import { splitFrontMatter } from "./front-matter";
import { attempt, Slip, type Problem } from "./problem";
import type { Highlight } from "./prose/highlight";
import type { PageLink } from "./prose/links";
import { markdown, Prose } from "./prose/prose";
import { Reader } from "./source";

interface Content {
  title?: string;
  summary?: string;
  html: string;
  sections: SearchSection[];
  widgets: Widget[];
}

/** One markdown file, compiled without regard to the rest of the course. */
export interface Page extends Content {
  anchors: Set<string>;
  links: PageLink[];
  problems: Problem[];
  reader: Reader;
}

/** `slug` is empty for a README, which has prose only. */
export function compilePage(
  folder: string,
  path: string,
  slug: string,
  highlight: Highlight,
): Page {
  const found = { reader: new Reader(), problems: [], links: [] };
  const prose = new Prose({ folder, path, slug, highlight, ...found });
  const content = attempt(found.problems, () => {
    try {
      return compileContent(prose);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new Slip(
        { file: path, line: 1 },
        "Lists, quotes or tags nest too deeply. Flatten them.",
      );
    }
  });
  return { html: "", sections: [], widgets: [], ...content, ...found, anchors: prose.anchors };
}

function compileContent(prose: Prose): Content {
  const { reader, path, slug, problems } = prose.context;
  const { body, summary, ...front } = splitFrontMatter(reader.text(path), problems);
  const tree = markdown.parse(body.text);
  const title = takeTitle(tree, front.title, prose);
  const widgets = extractWidgets(tree, body, prose);
  if (slug === "" && widgets[0]) {
    const message = "A README is not a lesson, so it holds no sandbox or quiz. Move this to one.";
    throw new Slip(widgets[0].place, message);
  }
  return { title, summary, widgets, ...prose.renderPage(tree, body) };
}

/** The player shows the title itself, so a heading that only repeats it is taken out. */
function takeTitle(tree: Root, given: string | undefined, prose: Prose): string | undefined {
  const index = tree.children.findIndex(({ type }) => type === "heading");
  const heading = tree.children[index];
  if (heading?.type !== "heading") return given;

  const text = toString(heading, { includeHtml: false }).replace(/\s+/g, " ").trim().normalize();
  const title = given ?? (text || undefined);
  if (text === title && (index === 0 || heading.depth === 1)) {
    tree.children.splice(index, 1);
    prose.claimAnchor(text);
  }
  return title;
}
