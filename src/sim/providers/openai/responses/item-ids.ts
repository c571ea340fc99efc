import { seal, unseal } from "../../shared/fingerprint";
import type { Ids } from "../../shared/ids";

/**
 * A response and its items share one stem. An item's id also says whether it is the partner of a
 * reasoning item, so that pairs can be checked with nothing stored, as after resuming a transcript.
 */
const OPENING = "05c4001d";
const STEM_LENGTH = 44;
const ENCRYPTED_OPENING = "gAAAAAB";

export function mintStem(ids: Ids, salt: number): string {
  return OPENING + ids.hex(STEM_LENGTH - OPENING.length, salt);
}

export function itemId(kind: "msg" | "fc", stem: string, index: number, isPartner: boolean) {
  return `${kind}_${stem}${isPartner ? 1 : 0}${index.toString(16).padStart(3, "0")}`;
}

export const reasoningId = (stem: string) => `rs_${stem}0000`;
export const responseId = (stem: string) => `resp_${stem}ffff`;

/** Undefined for an id that the simulator did not mint. */
export function stemOf(id: string): string | undefined {
  const start = id.indexOf("_") + 1;
  return id.startsWith(OPENING, start) ? id.slice(start, start + STEM_LENGTH) : undefined;
}

export function isPartner(id: string): boolean {
  return id.at(-4) === "1";
}

export function encryptedContent(stem: string): string {
  return seal(ENCRYPTED_OPENING + stem);
}

/** The id of the reasoning item that the content was minted for; undefined if it is not whole. */
export function ownerOf(content: string): string | undefined {
  const text = unseal(content);
  if (!text?.startsWith(ENCRYPTED_OPENING)) return undefined;
  return reasoningId(text.slice(ENCRYPTED_OPENING.length));
}
