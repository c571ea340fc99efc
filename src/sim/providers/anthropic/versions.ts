/** The version that the SDK sends. It has no sampling settings. */
export const NEWER_VERSION = "2026-10-21";

export const VERSIONS = ["2023-06-01", NEWER_VERSION];
