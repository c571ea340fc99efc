import { failureOf } from "../../runtime/failure";
import { runRealTimeSetup } from "../../runtime/real-time-setup";
import { loadBuiltAsset } from "../../sandbox/node/sandbox";
import { programOnDisk } from "../program-on-disk";

const loadLibrary = (name: string) => loadBuiltAsset(`lib/${name}.js`);

/** The file of `--setup`, and a way to report what its code throws, then or later. */
export function setupIn(path: string) {
  const { program, report } = programOnDisk({ setup: path });
  const describe = (error: unknown) => report(failureOf(error));
  return {
    describe,
    async run(target: Parameters<typeof runRealTimeSetup>[1]): Promise<void> {
      await runRealTimeSetup(program, target, loadLibrary).catch((cause) => {
        throw new Error(describe(cause), { cause });
      });
      // A slip in one fake endpoint must not take the server from everyone else.
      process.on("unhandledRejection", (error) => console.error(describe(error)));
    },
  };
}
