import { print } from "@0no-co/graphql.web";
import type { TadaDocumentNode } from "gql.tada";
import { savedKey } from "./key";
import { post, type Waiting } from "./post";

/** Users' data that a change would delete, and that it therefore needs `force` for. */
export type Loss = { kind: "TAG" | "HISTORY" | "EVENTS" | "CONTEST"; name?: string };

type Extensions = {
  code?: string;
  /** The path of the argument at fault, and a word for what is wrong with it. */
  field?: string;
  reason?: string;
  losses?: Loss[];
};

/** An error that Daymark itself answered with, as against a failure to reach it. */
export class ApiError extends Error {
  readonly code?: string;

  constructor(
    message: string,
    readonly extensions: Extensions = {},
  ) {
    super(message);
    this.code = extensions.code;
  }
}

export const lossesIn = (error: unknown) => (error instanceof ApiError && error.extensions.losses) || [];

export const hasCode = (error: unknown, code: string): error is ApiError =>
  error instanceof ApiError && error.code === code;

/** Returns an operation's data, and throws its first error. */
export async function request<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  { key = savedKey(), ...waiting }: Waiting & { key?: string } = {},
): Promise<Data> {
  const { data, errors } = await post({ query: print(document), variables }, key, waiting);
  if (errors) throw new ApiError(errors[0].message, errors[0].extensions);
  return data;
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
