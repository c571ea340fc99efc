import type { Component } from "svelte";
import type { IconName } from "../icons";

export interface PlayerPage {
  /** Its address is `#/<name>`, and the name is in `PLAYER_PAGES`. */
  name: string;
  title: string;
  /** Without one, the page has no link under the contents. */
  icon?: IconName;
  /** The component may take what follows `#/<name>/` in the address. */
  load(): Promise<{ default: Component<{ rest: string }> | Component<Record<string, never>> }>;
}

/** The pages that are not lessons, in the order of their links under the contents. */
export const PAGES: PlayerPage[] = [
  {
    name: "playground",
    title: "Playground",
    icon: "bolt",
    load: () => import("../playground/Playground.svelte"),
  },
  {
    name: "work",
    title: "Your work",
    icon: "folder",
    load: () => import("../work/WorkPage.svelte"),
  },
  {
    name: "settings",
    title: "Settings",
    icon: "sliders",
    load: () => import("../live/SettingsPage.svelte"),
  },
  {
    name: "gradebook",
    title: "Gradebook",
    load: () => import("../gradebook/GradebookPage.svelte"),
  },
];
