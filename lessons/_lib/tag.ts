/**
 * Puts outside text in a tag that it cannot close. The system prompt must
 * still say that what stands in this tag is data.
 */
export function wrapInTag(tag: string, text: string): string {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<${tag}>\n${escaped}\n</${tag}>`;
}
