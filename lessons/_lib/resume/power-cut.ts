/** Call it and await it, and nothing more happens: no catch, no finally. */
export type Cut = () => Promise<never>;

/** Runs a program until it ends or cuts the power. Only its files survive. */
export function untilPowerCut(
  program: (cut: Cut) => Promise<unknown>,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const cut: Cut = () => {
      console.log("--- power cut ---");
      resolve(undefined);
      return new Promise(() => {});
    };
    program(cut).then(resolve, reject);
  });
}
