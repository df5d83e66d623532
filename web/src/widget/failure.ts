/** A call that failed. The code is the server's, or `NO_ANSWER` or `NO_TOKEN`. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** Whether the same call may succeed later. */
  get temporary() {
    return ["NO_ANSWER", "NO_TOKEN", "UNAVAILABLE", "RATE_LIMITED"].includes(this.code);
  }
}

/** Tells the developer of a failure, in the console. */
export function report(error: unknown) {
  const failure = error as Failure;
  console.error(`Daymark: ${failure.message}`);
  return failure;
}
