import type { Page } from "@playwright/test";
import { button, field } from "./dashboard";
import type { Daymark } from "./daymark";

export const adminKey = "admin-key-for-tests";

export async function signIn(page: Page, key: string) {
  await field(page, "Key").fill(key);
  await button(page, "Sign in").click();
}

type Grant = { name: string; role: string; programs?: string[] };

export async function createKey(server: Daymark, input: Grant): Promise<string> {
  const query = "mutation ($input: AccessInput!) { createKey(input: $input) { key } }";
  return (await server.graphql(query, { input }, adminKey)).createKey.key;
}

export const savePerson = (server: Daymark, input: Grant) =>
  server.graphql("mutation ($input: AccessInput!) { savePerson(input: $input) { name } }", { input }, adminKey);

export const revoke = (server: Daymark, name: string) =>
  server.graphql("mutation ($name: String!) { revokeAccess(name: $name) }", { name }, adminKey);

export const addProgram = (server: Daymark, id: string, name: string) =>
  server.graphql(
    "mutation ($input: ProgramInput!) { saveProgram(input: $input) { program { id } } }",
    { input: { id, name } },
    adminKey,
  );
