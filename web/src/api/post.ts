import { serverUrl } from "@/server";

/** How long to wait for an answer, in milliseconds. */
export const timeLimits = {
  heartbeat: 10_000,
  change: 15_000,
  /** A little longer than the server works on one request. */
  longest: 65_000,
};

export type Waiting = { signal?: AbortSignal; timeLimit?: number };

/** Sends a GraphQL request. A refusal is JSON too, whatever its status. */
export async function post(body: object, key: string, { signal, timeLimit = timeLimits.longest }: Waiting = {}) {
  const timeout = AbortSignal.timeout(timeLimit);
  const response = await fetch(serverUrl("graphql"), {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
    body: JSON.stringify(body),
    signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
  });
  return response.json();
}
