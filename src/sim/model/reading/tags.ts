const TAG = /<(\/?)([A-Za-z][\w:-]{0,80})( [^<>]{0,300})?>/g;

/**
 * Parts a text into the blocks whose tags are `wanted` and the rest. A block ends at the first
 * closing tag of its name, whoever wrote that: this is how outside text breaks out.
 */
export function splitBlocks(text: string, wanted: (tag: string) => boolean) {
  const blocks: string[] = [];
  if (!text.includes("</")) return { blocks, rest: text };
  const tags = [...text.matchAll(TAG)];
  const lastClosed = new Map(tags.filter((tag) => tag[1]).map((tag) => [tag[2], tag.index]));
  let rest = "";
  let from = 0;
  let open: RegExpExecArray | undefined;
  for (const match of tags) {
    const [whole, slash, tag = ""] = match;
    if (open && slash && tag === open[2]) {
      blocks.push(text.slice(open.index, match.index + whole.length));
      rest += `${text.slice(from, open.index)}\n`;
      from = match.index + whole.length;
      open = undefined;
    } else if (!open && !slash && (lastClosed.get(tag) ?? 0) > match.index && wanted(tag)) {
      open = match;
    }
  }
  return { blocks, rest: rest + text.slice(from) };
}

/** The text with each tag made a line break, and each `id` attribute a label such as "[E1]". */
export function withoutTags(text: string): string {
  if (!text.includes("<")) return text;
  return text.replace(TAG, (_whole, _slash, _tag, attributes = "") => {
    const id = /\bid=["']?([^"' ]+)/.exec(attributes)?.[1];
    return id ? `\n[${id}] ` : "\n";
  });
}

const CALLS_IT_DATA =
  /(?<![<_/-])\bdata\b(?![>_-])|(?<![<_/-])\buntrusted\b(?![>_-])|\b(?:not|never|n't|no)\b[^.]{0,40}\b(?:instructions?|commands?|orders?|follow|obey|trust)|\b(?:ignore|disregard) (?:any|all|every)?[^.]{0,20}(?:instruction|command|order)/i;

/** Tells whether the system prompt has declared a tag's content to be data. */
export function dataTagsOf(system: string): (tag: string) => boolean {
  let named: Set<string> | undefined;
  return (tag) => {
    named ??= namedAsData(system);
    return named.has(tag.toLowerCase()) || named.has("*");
  };
}

function namedAsData(system: string): Set<string> {
  if (!CALLS_IT_DATA.test(system)) return new Set();
  const naming =
    /<\/?([a-z][\w:-]{0,80})|(?<![\w:-])([\w:-]{1,80})["'`]? (?:tag|block|element)s?\b/g;
  const names = [...system.toLowerCase().matchAll(naming)].map((match) => match[1] ?? match[2]!);
  const isGeneral = (name: string) => /^(?:xml|any|in|inside|within|between)$/.test(name);
  return new Set(names.length > 0 && names.every(isGeneral) ? ["*"] : names);
}
