import { useMutation } from "@tanstack/react-query";
import type { TadaDocumentNode } from "gql.tada";
import { useState } from "react";
import { queryClient } from "./hooks";
import { afterNextHeartbeat, heartbeatKey, outageIn } from "./outage";
import { timeLimits } from "./post";
import { request } from "./request";

/** A change got no reply, and Daymark was then seen not to hold it. */
export class NotMade extends Error {}

type Options<Data, Variables> = {
  /** Reads whether a change whose reply was lost is there. If it is, it returns what stands in for that reply. */
  recover: (variables: Variables) => Promise<Data | undefined>;
  onSuccess?: (data: Data, variables: Variables) => void;
  onError?: (error: Error, variables: Variables) => void;
  timeLimit?: number;
};

/**
 * A mutation, which ends only once its outcome is known. After a lost reply it stays pending, with `checking` set, until
 * `recover` has read what happened. It is never sent again by itself, as that could undo what someone has done since.
 */
export function useChange<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  { recover, timeLimit = timeLimits.change, ...callbacks }: Options<NoInfer<Data>, NoInfer<Variables>>,
) {
  const [checking, setChecking] = useState(false);

  async function make(variables: Variables) {
    try {
      return await request(document, variables, { timeLimit });
    } catch (error) {
      if (!outageIn(error)) throw error;
    }
    setChecking(true);
    queryClient.refetchQueries({ queryKey: heartbeatKey });
    const found = await onceAnswering(() => recover(variables)).finally(() => setChecking(false));
    if (!found) throw new NotMade();
    return found;
  }

  const mutation = useMutation({
    mutationFn: make,
    ...callbacks,
    onSettled: () => void queryClient.invalidateQueries(),
  });
  return { ...mutation, checking };
}

/** What a button and a notice need to know of a change. */
export type Progress = { isPending: boolean; checking: boolean; error: Error | null };

/** Waiting for a heartbeat first also gives a server that was held up the time to finish the change. */
async function onceAnswering<Answer>(read: () => Promise<Answer>) {
  for (;;) {
    await new Promise<void>(afterNextHeartbeat);
    try {
      return await read();
    } catch (error) {
      if (!outageIn(error)) throw error;
    }
  }
}
