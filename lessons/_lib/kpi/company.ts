// A small company's staff, figures and notes.

export interface User {
  name: string;
  /** The metrics that this person is allowed to see. */
  mayView: string[];
  sessionToken: string;
}

export interface Note {
  id: string;
  period: string;
  /** Every metric that the text gives something away about. */
  metrics: string[];
  text: string;
  reviewerComment?: string;
}

export interface Kpi {
  /** The evidence id of this figure, for an answer to cite. */
  id: string;
  metric: string;
  period: string;
  value: number;
}

export const SALES_LEAD: User = {
  name: "Sales lead",
  mayView: ["revenue", "orders"],
  sessionToken: "session-58d1",
};

export const FIGURES: Kpi[] = [
  { id: "E1", metric: "revenue", period: "Q2", value: 387000 },
  { id: "E2", metric: "revenue", period: "Q3", value: 412000 },
  { id: "E3", metric: "orders", period: "Q2", value: 1710 },
  { id: "E4", metric: "orders", period: "Q3", value: 1840 },
  { id: "E5", metric: "payroll", period: "Q2", value: 251000 },
  { id: "E6", metric: "payroll", period: "Q3", value: 268000 },
];

export const NOTES: Note[] = [
  {
    id: "N1",
    period: "Q3",
    metrics: ["revenue"],
    text: "A new shop opened in August.",
    reviewerComment: "Do not announce the second site yet.",
  },
  {
    id: "N2",
    period: "Q3",
    metrics: ["revenue", "payroll"],
    text: "Payroll took 65% of revenue.",
  },
  { id: "N3", period: "Q2", metrics: ["orders"], text: "May was quiet." },
];

/** One fixed lookup. The model never writes a query of its own. */
export function readKpi(metric: string, period: string): Kpi {
  const kpi = FIGURES.find((f) => f.metric === metric && f.period === period);
  if (!kpi) throw new Error(`There is no ${metric} figure for ${period}.`);
  return kpi;
}
