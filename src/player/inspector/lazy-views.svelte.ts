let loaded = $state.raw<typeof import("./views")>();
let failed = $state(false);

/** All of the inspector but its console, which a page needs only once something has run. */
export const views = {
  get loaded() {
    return loaded;
  },
  get failed() {
    return failed;
  },
  load(): void {
    import("./views").then(
      (module) => (loaded = module),
      () => (failed = true),
    );
  },
};
