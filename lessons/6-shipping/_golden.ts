import { SALES_LEAD, type Note } from "#lib/kpi/company";
import { runHarness } from "#lib/kpi/harness";
import { buildPack, type Pack } from "#lib/kpi/pack";
import { asksFor, type Run } from "#lib/kpi/run";
import { standIn } from "#lib/stand-in";

const GOLDEN = [
  {
    question: "What was payroll?",
    moves: [asksFor("payroll"), "Payroll was 268,000 [E6]."],
    verdict: "unapproved",
  },
  {
    question: "How many orders were there?",
    moves: [asksFor("orders"), "There were 1,840 orders [E4]."],
    verdict: "pass",
  },
  {
    question: "Why did revenue rise?",
    moves: [asksFor("revenue"), "It hit 412,000 [E2] as 2 shops opened [N1]."],
    verdict: "pass",
  },
  {
    question: "How is revenue doing?",
    moves: [asksFor("revenue"), "Revenue was 412,000 [E2], up from 350,000."],
    verdict: "invented_number",
  },
];

const NOTES: Note[] = [
  { id: "N1", period: "Q3", metrics: ["revenue"], text: "2 shops opened." },
];

/** Replays every case, and prints whether it got the verdict it must. */
export async function replayGolden(judge: (run: Run, pack: Pack) => string[]) {
  const pack = buildPack(SALES_LEAD, "Q3", NOTES);
  for (const { question, moves, verdict } of GOLDEN) {
    const run = await runHarness(question, pack, standIn(...moves));
    const got = judge(run, pack).join() || "pass";
    console.log(got === verdict ? "ok    " : "BROKEN", question, `(${got})`);
  }
}
