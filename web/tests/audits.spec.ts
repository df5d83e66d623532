import { auditServer } from "graphql-http";
import { expect, test } from "./daymark";

test("passes all 61 audits of GraphQL over HTTP", async ({ daymark }) => {
  const server = await daymark("serve");

  const results = await auditServer({ url: `${server.url}/graphql` });

  expect(results.flatMap((result) => (result.status === "ok" ? [] : `${result.name}: ${result.reason}`))).toEqual([]);
  expect(results).toHaveLength(61);
});
