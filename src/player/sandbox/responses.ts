// The parts of a sandbox that show only after a click. They load once the lesson can be read.
export { default as LiveBar } from "../live/LiveBar.svelte";
export { default as CheckResults } from "./CheckResults.svelte";
export { default as InspectorPane } from "./InspectorPane.svelte";
export { default as Panels } from "./Panels.svelte";
