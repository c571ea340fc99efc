import type { Element } from "hast";
import { lookup } from "mrmime";
import { existsSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { unescape } from "node:querystring";
import { isMarkdown, isReadme, listLessons, slugOf } from "../outline";
import { Slip, type Place } from "../problem";
import { pathFrom } from "../source";
import type { PageContext } from "./prose";

const REMOTE = /^([a-z][a-z\d+.-]*:|\/\/)/i;

/** A link to a page of the course. Only the whole course can tell whether it leads anywhere. */
export interface PageLink {
  place: Place;
  /** Empty for the front page. */
  slug: string;
  anchor: string;
  /** The file that the author named, if they named one. */
  path?: string;
}

/** Makes a link work wherever the course is put: a lesson's file becomes its address. */
export function rewriteLink({ properties }: Element, place: Place, context: PageContext): void {
  const href = String(properties.href);
  if (REMOTE.test(href)) {
    Object.assign(properties, { target: "_blank", rel: ["noopener", "noreferrer"] });
    return;
  }
  // If what follows slips, no link is better than one that leaves the course.
  delete properties.href;

  const linkTo = (slug: string, anchor: string, path?: string) => {
    context.links.push({ place, slug, anchor, path });
    properties.href = `#/${(anchor ? [slug, anchor] : [slug]).map(encodeURIComponent).join("/")}`;
  };
  if (href.startsWith("#/")) {
    const [slug = "", ...rest] = href.slice(2).split("/").map(decode);
    return linkTo(slug, rest.join("/"));
  }

  const [, file = "", fragment = ""] = /^([^?#]*)[^#]*#?(.*)$/s.exec(href) ?? [];
  if (file === "") return linkTo(context.slug, decode(fragment));
  const path = localPath(file, context);
  const steps = relative(context.folder, path).split(sep);
  if (isAbsolute(steps.join(sep)) || steps.some((step) => step.startsWith("."))) {
    throw new Slip(
      place,
      `The link to ${decode(file)} leads outside the course or to a hidden file, which learners will not have. Move the file into the course, or link to it on the web.`,
    );
  }

  context.reader.dependOn(path);
  if (existsSync(path) && (isReadme(path) || statSync(path).isDirectory())) {
    const folder = isReadme(path) ? dirname(path) : path;
    if (relative(context.folder, folder) === "") return linkTo("", decode(fragment));
    context.reader.dependOn(folder);
    const [first] = listLessons(folder);
    if (!first) throw new Slip(place, `The link to ${decode(file)} leads to no lesson. Name one.`);
    return linkTo(first.slug, "", first.path);
  }
  if (isMarkdown(path)) return linkTo(slugOf(path), decode(fragment), path);

  properties.href = dataUrl("application/octet-stream", path, place, context);
  properties.download = basename(path);
}

/** Puts an image into the page itself, where it works in every kind of build. */
export function embedImage(source: string, place: Place, context: PageContext): string {
  if (/^data:image\//i.test(source)) return source;
  if (REMOTE.test(source)) {
    throw new Slip(
      place,
      `The image ${source} is outside the course, so it is left out: it would not load offline. Save it beside the lesson and give its relative path.`,
    );
  }
  const path = localPath(source.replace(/[?#].*/s, ""), context);
  const type = lookup(path);
  if (!type?.startsWith("image/")) {
    throw new Slip(place, `${path} is not an image. Use a PNG, JPEG, GIF, WebP, AVIF or SVG file.`);
  }
  return dataUrl(type, path, place, context);
}

function decode(text: string): string {
  return unescape(text).normalize();
}

/** As on GitHub, a path that starts with a slash starts from the top. */
function localPath(url: string, { folder, path }: PageContext): string {
  const from = url.startsWith("/") ? join(folder, basename(path)) : path;
  return pathFrom(from, `./${unescape(url)}`);
}

function dataUrl(type: string, path: string, place: Place, { reader }: PageContext): string {
  return `data:${type};base64,${reader.bytes(path, place).toString("base64")}`;
}
