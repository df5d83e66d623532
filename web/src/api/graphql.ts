import { initGraphQLTada } from "gql.tada";
import type { Day } from "@/app/day";
import type { introspection } from "./graphql-env";

export const graphql = initGraphQLTada<{
  introspection: introspection;
  scalars: { ID: string; Date: Day; DateTime: string };
  disableMasking: true;
}>();

export type { ResultOf } from "gql.tada";

/** An enum or an input of the schema, by name. */
export type Schema<Name extends keyof introspection["types"]> = ReturnType<typeof graphql.scalar<Name>>;
