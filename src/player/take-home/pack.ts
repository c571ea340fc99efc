import { strToU8, zipSync } from "fflate";
import { SCRATCH } from "../../course/home-project";
import { loadAsset } from "../assets";
import { type Homeward, projectOf } from "./project";

/** A sandbox as a zip that unpacks into one folder. */
export async function pack(sandbox: Homeward): Promise<File> {
  const { name, files } = await projectOf(sandbox, loadAsset);
  const entries = Object.entries(files).map(([path, text]) => [`${name}/${path}`, strToU8(text)]);
  // The quickest level: the page stands still while this runs.
  const zip = zipSync({ ...Object.fromEntries(entries), [`${name}/${SCRATCH}`]: {} }, { level: 1 });
  return new File([zip as Uint8Array<ArrayBuffer>], `${name}.zip`, { type: "application/zip" });
}
