import { MediaQuery } from "svelte/reactivity";
import { Preference } from "./preference.svelte";

const systemIsDark = new MediaQuery("prefers-color-scheme: dark");
const chosen = new Preference("theme", ["light", "dark"]);

export const theme = {
  get dark(): boolean {
    return chosen.value ? chosen.value === "dark" : systemIsDark.current;
  },

  /** Toggling back to the system's theme follows the system again. */
  toggle(): void {
    const dark = !theme.dark;
    chosen.value = dark === systemIsDark.current ? undefined : dark ? "dark" : "light";
  },
};

$effect.root(() => {
  $effect.pre(() => {
    document.documentElement.dataset.theme = theme.dark ? "dark" : "light";
  });
});
