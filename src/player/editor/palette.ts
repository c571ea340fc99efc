import type { Colour } from "./highlight";

/** GitHub's default colours, light then dark, as the build uses for the code in lessons. */
export const PALETTE: Record<Colour, [light: string, dark: string]> = {
  plain: ["#1f2328", "#e6edf3"],
  comment: ["#59636e", "#9198a1"],
  keyword: ["#c21c28", "#ff7b72"],
  string: ["#0a3069", "#a5d6ff"],
  constant: ["#0550ae", "#79c0ff"],
  call: ["#7642d4", "#d2a8ff"],
  type: ["#953800", "#ffa657"],
};
