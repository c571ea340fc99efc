/** Where the learner is in the text. Offsets count characters; `head` is the caret's end. */
export interface View {
  anchor: number;
  head: number;
  scrollTop: number;
  scrollLeft: number;
  focused: boolean;
}

/** What the editor asks of the text area, and later of Monaco. */
export interface Stage {
  /** Replaces the whole text as one step that can be undone. */
  replace(text: string): void;
  /** Focuses the code, with the caret at the start of a line if one is given. */
  focus(line?: number): void;
  /** Scrolls a line into view within the editor, leaving the page where it is. */
  scrollTo(line: number): void;
}

/** In pixels. Both stages lay out by these, so that no character moves when Monaco takes over. */
export const LAYOUT = { gutterGap: 12, top: 10, bottom: 14 };

export const INDENT = "  ";
