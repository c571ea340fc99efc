import { test } from "@playwright/test";

/** A name that is not this machine's own makes a page an insecure context, as on a classroom network. */
export const CLASSROOM = "classroom.test";

/** Makes that name lead to this machine, for the tests of one file. */
export function useClassroomNetwork(): void {
  test.use({
    launchOptions: [
      ({ launchOptions }, use) =>
        use({ ...launchOptions, args: [`--host-resolver-rules=MAP ${CLASSROOM} 127.0.0.1`] }),
      { scope: "worker" },
    ],
  });
}
