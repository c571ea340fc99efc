import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

const random = xoroshiro128plus(1);
export const between = (least: number, most: number) => uniformInt(random, least, most);
export const oneOf = <T>(items: T[]) => items[between(0, items.length - 1)]!;
export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

const NOUNS = "invoice parcel server garden ticket recipe budget engine report harbour".split(" ");
const VERBS = "delays replaces explains follows needs doubles hides matches".split(" ");
const CITIES = "Lisbon Nairobi Osaka Quito Tromsø Perth Kraków Denver".split(" ");

export const city = () => oneOf(CITIES);
export const thing = () => `${oneOf(NOUNS)} ${between(1, 99_999)}`;
export const sentence = () => `The ${thing()} ${oneOf(VERBS)} the ${oneOf(NOUNS)} from ${city()}.`;
export const paragraph = (sentences: number) => times(sentences, sentence).join(" ");
