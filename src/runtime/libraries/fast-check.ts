export { array, asyncProperty, check, integer, nat, noBias, noShrink } from "fast-check";
