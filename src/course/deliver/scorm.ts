import { zipSync, type Zippable } from "fflate";
import { fingerprint } from "../compile/fingerprint";
import { escapeHtml } from "../compile/prose/highlight";
import { SIGNATURE, type Files } from "./player";

/** The manifest's schema allows no longer title. */
const TITLE_LIMIT = 200;

/** A site as a SCORM 1.2 package with one learning object: the whole course. */
export function buildScorm(site: Files, id: string, title: string): Buffer {
  // First and uncompressed, so that its signature can be read off the top of the zip.
  const entries: Zippable = {
    "imsmanifest.xml": [Buffer.from(manifest([...site.keys()], id, title)), { level: 0 }],
    ...Object.fromEntries(site),
  };
  return Buffer.from(zipSync(entries, { level: 4 }));
}

function manifest(paths: string[], id: string, title: string): string {
  const name = escapeHtml([...title.replace(/\p{Cc}/gu, " ")].slice(0, TITLE_LIMIT).join(""));
  return `<?xml version="1.0" encoding="UTF-8"?>
${SIGNATURE}
<manifest identifier="course-${fingerprint(id)}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      <title>${name}</title>
      <item identifier="item" identifierref="player" isvisible="true">
        <title>${name}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="player" type="webcontent" adlcp:scormtype="sco" href="index.html">
${paths.map((path) => `      <file href="${escapeHtml(path)}"/>`).join("\n")}
    </resource>
  </resources>
</manifest>
`;
}
