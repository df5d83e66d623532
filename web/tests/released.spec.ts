import { readFile } from "node:fs/promises";
import { join } from "node:path";
import {
  buildClientSchema,
  buildSchema,
  findBreakingChanges,
  findDangerousChanges,
  GraphQLSchema,
  getIntrospectionQuery,
  isInputObjectType,
} from "graphql";
import { expect, test } from "./daymark";

test("keeps every operation that was written against the released schema valid", async ({ daymark }) => {
  const built = buildSchema(await readFile(join(import.meta.dirname, "released.graphql"), "utf8"));
  // The release declares no directives. The library adds its own, from a later specification than the server's.
  const released = new GraphQLSchema({ ...built.toConfig(), directives: [] });
  const server = await daymark("serve");
  const response = await fetch(`${server.url}/graphql`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query: getIntrospectionQuery() }),
  });
  const served = buildClientSchema((await response.json()).data);

  expect(findBreakingChanges(released, served)).toEqual([]);
  expect(findDangerousChanges(released, served).filter(({ type }) => type === "ARG_DEFAULT_VALUE_CHANGE")).toEqual([]);
  // The library does not compare the defaults of input fields.
  const kept = inputDefaults(served);
  expect(inputDefaults(released).filter((field) => !kept.includes(field))).toEqual([]);
});

function inputDefaults(schema: GraphQLSchema) {
  return Object.values(schema.getTypeMap())
    .filter(isInputObjectType)
    .flatMap((type) =>
      Object.values(type.getFields())
        .filter((field) => field.defaultValue !== undefined)
        .map((field) => `${type.name}.${field.name} = ${JSON.stringify(field.defaultValue)}`),
    );
}
