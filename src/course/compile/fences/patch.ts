import { formatPlace, Slip, type Place } from "../problem";
import type { Source } from "../source";

interface Line {
  text: string;
  place: Place;
}

/** A line of a diff. An empty marker stands for an empty line. */
type Change = Line & { marker: string };

function linesOf(source: Source): Line[] {
  return source.text.split("\n").map((text, index) => ({ text, place: source.locate(index + 1) }));
}

/** Applies a `diff` fence to the first solution. Each line of the result keeps its own origin. */
export function applyDiff(solution: Source, diff: Source): Source {
  const original = linesOf(solution);
  const bare = original.map(({ text }) => text.trimEnd());
  const removed = new Set<number>();
  const added = new Map<number, Line[]>();

  // An empty line is context whose space an editor trimmed or, failing that, a gap between hunks.
  const hunks = readHunks(diff).flatMap((hunk) =>
    matchesOf(hunk, bare).length > 0 ? [hunk] : splitAt(hunk, ({ marker }) => marker === ""),
  );
  for (const hunk of hunks) {
    let index = locateHunk(hunk, bare, solution);
    for (const change of hunk) {
      if (change.marker === "+") {
        added.set(index, [...(added.get(index) ?? []), change]);
        continue;
      }
      if (change.marker === "-") {
        if (removed.has(index))
          throw new Slip(change.place, "Two hunks remove this line. Keep one.");
        removed.add(index);
      }
      index++;
    }
  }
  if (removed.size + added.size === 0) {
    throw new Slip(diff.place, "This diff changes nothing. Mark lines with - and +.");
  }

  const lines = [...original, undefined].flatMap((line, index) => [
    ...(added.get(index) ?? []),
    ...(line && !removed.has(index) ? [line] : []),
  ]);
  return {
    text: lines.map(({ text }) => text).join("\n"),
    place: diff.place,
    locate: (line) => lines[line - 1]?.place ?? diff.place,
  };
}

function readHunks(diff: Source): Change[][] {
  const lines = linesOf(diff);
  const hasHeader = /^(diff .*\n)?(index .*\n)?--- .*\n\+\+\+ .*\n@@/.test(diff.text);
  const start = hasHeader ? lines.findIndex(({ text }) => text.startsWith("@@")) : 0;
  const changes = lines
    .slice(start)
    .filter(({ text }) => !text.startsWith("\\ No newline"))
    .map(({ text, place }) => ({ marker: text.slice(0, 1), text: text.slice(1), place }));
  const unmarked = changes.find(({ marker }) => !" +-@".includes(marker));
  if (unmarked) {
    throw new Slip(
      unmarked.place,
      "Each line of a diff starts with + to add it, - to remove it, a space to keep it, or @@ between hunks.",
    );
  }
  return splitAt(changes, ({ marker }) => marker === "@");
}

function splitAt(changes: Change[], isGap: (change: Change) => boolean): Change[][] {
  const hunks: Change[][] = [[]];
  for (const change of changes) {
    if (isGap(change)) hunks.push([]);
    else hunks.at(-1)?.push(change);
  }
  return hunks.filter((hunk) => hunk.some(({ marker }) => marker !== ""));
}

const soughtBy = (hunk: Change[]) => hunk.filter(({ marker }) => marker !== "+");

function matchesOf(hunk: Change[], lines: string[]): number[] {
  const sought = soughtBy(hunk).map(({ text }) => text.trimEnd());
  return [...lines.keys()].filter((start) =>
    sought.every((text, offset) => lines[start + offset] === text),
  );
}

function locateHunk(hunk: Change[], lines: string[], solution: Source): number {
  const sought = soughtBy(hunk);
  const { place } = (sought[0] ?? hunk[0])!;
  const where = `the first solution (${formatPlace(solution.place)})`;
  if (sought.length === 0) {
    throw new Slip(place, `This hunk only adds. Put a line of ${where} beside it, after a space.`);
  }

  const matches = matchesOf(hunk, lines);
  if (matches.length === 1) return matches[0]!;
  if (matches.length > 1) {
    throw new Slip(
      place,
      `This hunk fits ${where} in ${matches.length} places. Add a line of context that tells them apart.`,
    );
  }

  const missing = sought.find(({ text }) => !lines.includes(text.trimEnd()));
  if (!missing) {
    throw new Slip(
      place,
      `This hunk's lines do not follow one another in ${where}. Put a line of @@ between separate changes.`,
    );
  }
  const alike = lines.find((line) => line.trim() === missing.text.trim());
  throw new Slip(
    missing.place,
    alike === undefined
      ? `This line is not in ${where}. Copy the whole line from there.`
      : `This line is indented differently in ${where}. Write "${missing.marker}${alike}".`,
  );
}
