/** Thrown to answer a request with an error. It is no `Error`, as a stack would only cost time. */
export class Rejection {
  constructor(
    readonly status: number,
    readonly message: string,
    readonly detail: { param?: string; code?: string; type?: string } = {},
  ) {}
}

export function invalid(message: string, param?: string, code?: string): Rejection {
  return new Rejection(400, message, { param, code });
}

export function notSimulated(what: string): string {
  return `Harness School does not simulate ${what}. The real API may accept this request.`;
}
