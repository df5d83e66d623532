import { print } from "@0no-co/graphql.web";
import { keepPreviousData, QueryClient, useMutation, useQuery } from "@tanstack/react-query";
import type { TadaDocumentNode } from "gql.tada";
import { ApiError, request } from "./request";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may well be on this machine, so being offline is no reason to wait.
    queries: {
      networkMode: "always",
      staleTime: 10_000,
      placeholderData: keepPreviousData,
      retry: (failures, error) => failures < 1 && !(error instanceof ApiError),
    },
    mutations: { networkMode: "always" },
  },
});

/** For answers that cost the server next to nothing. */
export const live = { refetchInterval: 5_000 };

/** For the rest of a page that is left open. */
export const everyMinute = { refetchInterval: 60_000 };

export function useApi<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  options?: { refetchInterval?: number; enabled?: boolean },
) {
  return useQuery({
    queryKey: [print(document), variables],
    queryFn: ({ signal }) => request(document, variables, signal),
    ...options,
  });
}

/** A mutation that is done only once everything on screen has been read again. */
export function useChange<Data, Variables>(document: TadaDocumentNode<Data, Variables>, onDone?: (data: Data) => void) {
  return useMutation({
    mutationFn: (variables: Variables) => request(document, variables),
    async onSuccess(data) {
      await queryClient.invalidateQueries();
      onDone?.(data);
    },
  });
}
