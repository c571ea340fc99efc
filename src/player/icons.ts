const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5";

/** Stroked paths on a grid of 16 by 16. */
export const ICONS = {
  play: "M4.5 2.75v10.5L13 8z",
  stop: "M3.75 3.75h8.5v8.5h-8.5z",
  check: "M3 8.5l3.25 3.25L13 4.5",
  cross: "M4 4l8 8M12 4l-8 8",
  reset: "M2.75 2.75v3.5h3.5M2.9 6.25A5.4 5.4 0 1 1 2.9 9.75",
  circle: RING,
  "circle-half": `${RING}M8 4.5v7a3.5 3.5 0 0 0 0-7`,
  "circle-check": `${RING}M5.25 8.25l1.9 1.9 3.6-4`,
  "circle-cross": `${RING}M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2`,
  info: `${RING}M8 7.5v3.5M8 5v.01`,
  clock: `${RING}M8 4.75V8l2.25 1.5`,
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01",
  hint: "M6 11.5c0-2-2.25-2.5-2.25-5.25a4.25 4.25 0 0 1 8.5 0C12.25 9 10 9.5 10 11.5zM6.5 14h3",
  eye: "M1.5 8C3 5 5.25 3.5 8 3.5S13 5 14.5 8C13 11 10.75 12.5 8 12.5S3 11 1.5 8M8 6.25a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 1 0 0-3.5",
  lock: "M3.75 7.25h8.5v6.5h-8.5zM5.5 7.25V5a2.5 2.5 0 0 1 5 0v2.25",
  search: "M7 2.25a4.75 4.75 0 1 0 0 9.5a4.75 4.75 0 1 0 0-9.5M10.5 10.5l3.5 3.5",
  sidebar: "M2 2.75h12v10.5H2zM6 2.75v10.5",
  sun: "M8 5.25a2.75 2.75 0 1 0 0 5.5a2.75 2.75 0 1 0 0-5.5M8 1.25v1.25M8 13.5v1.25M1.25 8H2.5M13.5 8h1.25M3.2 3.2l.9.9M11.9 11.9l.9.9M3.2 12.8l.9-.9M11.9 4.1l.9-.9",
  moon: "M13.75 9.5A6 6 0 1 1 6.5 2.25a5.2 5.2 0 0 0 7.25 7.25",
  copy: "M5.75 5.75h8v8h-8zM10.25 3.5V2.25h-8v8H3.5",
  download: "M8 2v8.25M4.75 7.25L8 10.5l3.25-3.25M2.75 13.5h10.5",
  "chevron-right": "M6 3.5L10.5 8L6 12.5",
  "chevron-down": "M3.5 6L8 10.5L12.5 6",
  "arrow-left": "M13 8H3M7 4L3 8l4 4",
  "arrow-right": "M3 8h10M9 4l4 4-4 4",
};

export type IconName = keyof typeof ICONS;
