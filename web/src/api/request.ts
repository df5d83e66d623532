import { print } from "@0no-co/graphql.web";
import type { TadaDocumentNode } from "gql.tada";
import { savedKey } from "./key";
import { post, type Waiting } from "./post";

/** An error that Daymark itself answered with, as against a failure to reach it. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: string,
    /** The path of the argument at fault. */
    readonly field?: string,
    /** A word for what is wrong with it, which stays the same when the message changes. */
    readonly reason?: string,
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, code: string): error is ApiError =>
  error instanceof ApiError && error.code === code;

/** Returns an operation's data, and throws its first error. */
export async function request<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  { key = savedKey(), ...waiting }: Waiting & { key?: string } = {},
): Promise<Data> {
  const { data, errors } = await post({ query: print(document), variables }, key, waiting);
  if (!errors) return data;
  const [{ message, extensions }] = errors;
  throw new ApiError(message, extensions?.code, extensions?.field, extensions?.reason);
}

export type Page<Node> = { nodes: Node[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } };

/** Follows a list's cursors to its end. */
export async function allPages<Node>(pageAfter: (cursor: string | null) => Promise<Page<Node>>) {
  let page = await pageAfter(null);
  const pages = [page.nodes];
  while (page.pageInfo.hasNextPage) {
    page = await pageAfter(page.pageInfo.endCursor);
    pages.push(page.nodes);
  }
  return pages.flat();
}
