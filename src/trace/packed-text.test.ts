import fc from "fast-check";
import { expect, test } from "vitest";
import { TextPacker, TextUnpacker } from "./packed-text";

function pack(texts) {
  const [packer, unpacker] = [new TextPacker(), new TextUnpacker()];
  const packed = texts.map((text, id) => packer.pack(id, text));
  packed.forEach((text, id) => unpacker.add(id, text));
  return { size: JSON.stringify(packed).length, read: (id) => unpacker.text(id) };
}

test("any texts made of shared pieces come back whole, in any order", () => {
  const pieces = fc.array(fc.string({ unit: "grapheme", maxLength: 90, size: "max" }), {
    minLength: 6,
  });
  const picks = fc.array(fc.array(fc.nat(5), { maxLength: 30, size: "max" }));
  const property = fc.property(pieces, picks, (pieces, picks) => {
    const texts = picks.map((indexes) => indexes.map((i) => pieces[i]).join(""));
    const { read } = pack(texts);
    for (let id = texts.length - 1; id >= 0; id--) expect(read(id)).toBe(texts[id]);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["an appended history", 1, () => "Be brief."],
  ["a clock in the system prompt", 1, (turn) => `It is ${turn * 7919}.`],
  ["interleaved conversations", 5, () => "Be brief."],
])("size grows with what is new, for %s", (_, conversations, system) => {
  const sizeOf = (turns) => {
    const histories = Array.from({ length: conversations }, () => []);
    const texts = Array.from({ length: turns }, (_, turn) => {
      const messages = histories[turn % conversations];
      messages.push({
        role: "user",
        content: `Question ${turn} of many, ${"x".repeat(turn % 50)}`,
      });
      return JSON.stringify({ system: system(turn), messages, tools: ["search"] });
    });
    return pack(texts).size;
  };
  expect(sizeOf(1000) / sizeOf(100)).toBeLessThan(13);
});
