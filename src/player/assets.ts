/**
 * The one way in for workers, libraries, types and lessons. A single-file build embeds each as a
 * JSON string in an inert script element; other builds keep them under `assets/`.
 */
export async function loadAsset(name: string): Promise<string> {
  const embedded = document.getElementById(`asset:${name}`);
  if (embedded) return JSON.parse(embedded.textContent) as string;
  const response = await fetch(`assets/${name.split("/").map(encodeURIComponent).join("/")}`);
  if (!response.ok) throw new Error(`Could not load ${name}: status ${response.status}.`);
  return response.text();
}
