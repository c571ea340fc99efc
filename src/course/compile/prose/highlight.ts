import { LRUCache } from "lru-cache";

/** Turns code into HTML for a `<code>` element. */
export type Highlight = (code: string, language: string) => string;

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Scopes by the class that `highlight.css` colours them with; the most exact scope wins. */
const CLASSES = {
  plain: ["variable.other", "variable.parameter.function", "meta.block", "meta.object.member"],
  "hl-c": ["comment", "punctuation.definition.comment"],
  "hl-k": ["keyword", "storage", "constant.character"],
  "hl-n": ["constant", "support", "entity", "variable.language", "variable.other.constant"],
  "hl-v": ["entity.name", "variable", "meta.definition.variable"],
  "hl-f": ["entity.name.function", "support.function", "meta.diff.range"],
  "hl-s": ["string"],
  "hl-i": ["markup.inserted", "entity.name.tag", "support.type.property-name.json"],
  "hl-d": ["markup.deleted"],
};

const ALIASES = { js: "ts", javascript: "ts", jsonc: "json", jsonl: "json", html: "xml" };

export async function createHighlight(): Promise<Highlight> {
  const { createHighlighterCore } = await import("shiki/core");
  const { createOnigurumaEngine } = await import("shiki/engine/oniguruma");
  const shiki = await createHighlighterCore({
    warnings: false,
    engine: createOnigurumaEngine(import("shiki/wasm")),
    langs: [
      import("shiki/langs/typescript.mjs"),
      import("shiki/langs/json.mjs"),
      import("shiki/langs/shellscript.mjs"),
      import("shiki/langs/python.mjs"),
      import("shiki/langs/yaml.mjs"),
      import("shiki/langs/diff.mjs"),
      import("shiki/langs/xml.mjs"),
      import("shiki/langs/http.mjs"),
    ],
    themes: [
      {
        name: "classes",
        fg: "plain",
        settings: Object.entries(CLASSES).map(([foreground, scope]) => ({
          scope,
          settings: { foreground },
        })),
      },
    ],
  });
  const languages = new Map([
    ...shiki.getLoadedLanguages().map((name) => [name, name] as const),
    ...Object.entries(ALIASES),
  ]);

  function colour(code: string, lang: string): string {
    // A limit on length, not on time, so that a busy machine builds the same course.
    const limits = { tokenizeMaxLineLength: 2000, tokenizeTimeLimit: 0 };
    return shiki
      .codeToTokensBase(code, { lang, theme: "classes", ...limits })
      .map((tokens) => tokens.map(({ content, color }) => span(content, color)).join(""))
      .join("\n");
  }

  // A save leaves most fences as they were, and lessons show the same shared files.
  const coloured = new LRUCache<string, string>({
    maxSize: 32_000_000,
    sizeCalculation: (html, key) => html.length + key.length,
  });
  return (code, language) => {
    const lang = languages.get(language);
    if (!lang) return escapeHtml(code);
    const key = `${lang} ${code}`;
    const html = coloured.get(key) ?? colour(code, lang);
    coloured.set(key, html);
    return html;
  };
}

function span(text: string, className?: string): string {
  const coloured = className?.startsWith("hl-") && text.trim() !== "";
  return coloured ? `<span class="${className}">${escapeHtml(text)}</span>` : escapeHtml(text);
}
