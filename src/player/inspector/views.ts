export { default as History } from "./history/History.svelte";
export { default as Notes } from "./Notes.svelte";
export { default as Stepper } from "./steps/Stepper.svelte";
export { default as Timeline } from "./timeline/Timeline.svelte";
export { default as Wire } from "./wire/Wire.svelte";
