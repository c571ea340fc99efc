/** A module that is left out of the first download. Once it is in, it shows without a wait. */
export class Lazy<Module> {
  module = $state.raw<Module>();
  error = $state.raw<unknown>();
  readonly #import: () => Promise<Module>;

  constructor(importModule: () => Promise<Module>) {
    this.#import = importModule;
  }

  load(): void {
    this.#import().then(
      (module) => (this.module = module),
      (error: unknown) => (this.error = error),
    );
  }
}
