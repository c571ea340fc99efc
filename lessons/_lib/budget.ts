/** US dollars. All who hold the same object spend the same money. */
export interface Budget {
  left: number;
}

export class OverBudget extends Error {
  override name = "OverBudget";
  override message = "The next request could cost more than is left.";
}
