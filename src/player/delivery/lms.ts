/** The part of SCORM 1.2's API that the course uses. All its values are text. */
export interface Lms {
  LMSInitialize(nothing: ""): string;
  LMSFinish(nothing: ""): string;
  LMSCommit(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
}

/** An LMS leaves its API on a window above the course's, or above the one that opened it. */
function findAbove(start: Window | null): Lms | undefined {
  for (let view = start; view; view = view.parent === view ? null : view.parent) {
    try {
      const { API } = view as { API?: Lms };
      if (API) return API;
    } catch {
      // This window is of another origin, but one above it may not be.
    }
  }
}

/** Begins a session. Gives nothing where the package was opened outside an LMS. */
export function connectToLms(): Lms | undefined {
  const lms = findAbove(window) ?? findAbove(opener) ?? findAbove(top?.opener);
  // After a reload, some say no because the session is still open, and go on with it.
  lms?.LMSInitialize("");
  return lms;
}
