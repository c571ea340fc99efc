function wordSet(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}

const FILLER = wordSet(
  `a about actually after again all also am an and any anything are as at be been before being both but
  by can could d did do does doing don each else every for from had has have he hello her here hers hey hi
  him his how i if in inside into is it its just kindly let ll m many may me might mine much must my no
  not now of ok okay on once one or our out over please re really right s saying shall she should so some t tell
  than thank thanks that the their them then there these they this those to too up us ve very via want was
  we well were what whats when where which who whom whose why will with would yes you your`,
);

/** The words of a line mean the same to the model. The first is their topic's name. */
const SYNONYMS = `
  weather forecast temperature rain sunny snow umbrella hot cold warm windy humid
  calculate calculator calc compute math maths arithmetic evaluate expression
  search find lookup look google grep research query locate
  read open view show display print content
  write save store put record overwrite append persist
  create make new generate
  edit replace change modify update patch rename swap substitute
  delete remove erase rm wipe destroy drop
  list ls enumerate
  directory folder dir
  run execute exec
  shell bash command terminal cmd
  send forward notify post
  email mail gmail
  add sum plus addition
  subtract minus difference subtraction
  multiply multiplication
  divide division quotient
  price cost worth quote
  stock share ticker trading
  convert conversion exchange
  book reserve reservation schedule
  buy purchase
  calendar meeting appointment event agenda
  flight fly
  time clock
  url webpage website page link site
  document doc documentation
  user customer client
  news headline
  translate translation
  dice die
  favourite favorite fav like love prefer enjoy
  colour color
  name named called
  live reside home hometown city town location place
  job work occupation profession career employer
  age old
  allergy allergic
  birthday born
  phone telephone mobile
  metric kpi
  remember memory memorise
  latitude lat
  longitude lon lng
  celsius c centigrade
  fahrenheit f imperial
  positive great excellent wonderful
  negative bad terrible awful hate`;

/** Strips the commonest endings, so that "files", "filed" and "file" meet. */
function stem(word: string): string {
  if (word.length < 4 || /\d$/.test(word)) return word;
  const root = word
    .replace(/ie[sd]$/, "y")
    .replace(/(?<=..[^su])s$|(?<=...)(?:ing|ed)$/, "")
    .replace(/(?<=...)e$/, "");
  return root.length > 3 && root.at(-1) === root.at(-2) ? root.slice(0, -1) : root;
}

/** Grows to hold the words met, as the same tool descriptions come with every request. */
const topics = new Map<string, string>();
const MAX_REMEMBERED_WORDS = 20_000;
const STEMS_OF_TOPIC = new Map(
  SYNONYMS.trim()
    .split("\n")
    .map((line) => line.trim().split(" "))
    .map((words) => [words[0]!, words.map(stem)]),
);
const TOPIC_OF_STEM = new Map(
  [...STEMS_OF_TOPIC].flatMap(([topic, roots]) => roots.map((root) => [root, topic])),
);

export function topicOf(word: string): string {
  let topic = topics.get(word);
  if (topic === undefined) {
    if (topics.size >= MAX_REMEMBERED_WORDS) topics.clear();
    const root = stem(word);
    topics.set(word, (topic = TOPIC_OF_STEM.get(root) ?? root));
  }
  return topic;
}

/** Every lower-case text on the topic holds one of these, and so do some others. */
export function tracesOf(topic: string): string[] {
  const roots = STEMS_OF_TOPIC.get(topic) ?? [topic];
  return roots.map((root) => (root.endsWith("y") ? root.slice(0, -1) : root));
}

export function isFiller(word: string): boolean {
  return FILLER.has(word);
}

/** Lower-case words, with snake_case and camelCase names taken apart. */
export function wordsOf(text: string): string[] {
  const spaced = /[a-z][A-Z]/.test(text) ? text.replace(/([a-z])([A-Z])/g, "$1 $2") : text;
  return spaced.toLowerCase().match(/[\p{L}\p{N}]{1,40}/gu) ?? [];
}

/** What a text is about: its words less filler, with endings and synonyms levelled. */
export function topicsOf(text: string): Set<string> {
  const found = new Set<string>();
  for (const word of wordsOf(text)) if (!FILLER.has(word)) found.add(topicOf(word));
  return found;
}

export function countShared(some: Iterable<string>, others: Set<string>): number {
  let count = 0;
  for (const topic of some) if (others.has(topic)) count++;
  return count;
}

/** Where the phrase stands in the text as whole words, or -1. Case counts. */
export function indexOfPhrase(text: string, phrase: string): number {
  if (!phrase) return -1;
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + phrase.length)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + phrase.length))) return at;
  }
  return -1;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const NUMBER_WORDS = `zero one two three four five six seven eight nine ten eleven twelve thirteen
  fourteen fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);

/** A regular expression's source for a count in digits or in words. */
export const COUNT = `(?:\\d[\\d,]{0,8}|${NUMBER_WORDS.toReversed().join("|")})`;

export function numberOf(text: string): number {
  const named = NUMBER_WORDS.indexOf(text.toLowerCase());
  return named >= 0 ? named : Number(text.replaceAll(",", ""));
}
