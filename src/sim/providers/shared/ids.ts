import type { Surroundings } from "../../wire";
import { fold } from "./fingerprint";

const BASE_62 = "0123456789abcdefABCDEFGHIJKLMNOPQRSTUVWXYZghijklmnopqrstuvwxyz";

/**
 * Mints the random part of ids. A `salt` that differs from turn to turn keeps a transcript resumed
 * under the same seed from meeting its own ids again.
 */
export class Ids {
  #minted = 0;
  readonly #surroundings: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  alphanumeric(length: number, salt = 0): string {
    return this.#mint(length, 62, salt);
  }

  hex(length: number, salt = 0): string {
    return this.#mint(length, 16, salt);
  }

  #mint(length: number, radix: number, salt: number): string {
    let chance = fold(this.#surroundings.random() * 2 ** 32, salt);
    let serial = ++this.#minted;
    const codes = new Array<number>(length);
    for (let i = 0; i < length; i++) {
      chance = fold(chance, (serial = fold(serial, i)));
      codes[i] = BASE_62.charCodeAt((chance >>> 8) % radix);
    }
    return String.fromCharCode(...codes);
  }
}
