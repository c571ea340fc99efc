/** Offers a file. A page cannot learn whether it was then saved. */
export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may read it only after the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
