import "./theme.css";
import "./theme.svelte";
