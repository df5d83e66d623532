import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "@playwright/test";
import { binary } from "./build";

export { expect } from "@playwright/test";

export type Daymark = Awaited<ReturnType<typeof start>>;

/** Runs the built binary on a free port, in an empty folder and without the developer's own settings. */
async function start(args: string[]) {
  const cwd = await mkdtemp(join(tmpdir(), "daymark-"));
  // A test that sets no way in gets an open server, unless it passes `--no-auth=false`.
  const locked = args.some((arg) => /^--(\w+-keys|jwt-secret|jwks-url|oidc-issuer)/.test(arg));
  const child = spawn(binary, args, { cwd, env: { DAYMARK_LISTEN: "127.0.0.1:0", DAYMARK_NO_AUTH: `${!locked}` } });
  const closed = once(child, "close");

  let banner = "";
  const url = await new Promise<string>((resolve, reject) => {
    let log = "";
    child.stdout.on("data", (text) => {
      banner += text;
      const found = banner.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/);
      if (found) resolve(found[0]);
    });
    child.stderr.on("data", (text) => {
      log += text;
    });
    closed.then(() => reject(new Error(`daymark stopped before it served:\n${log}`)), reject);
  });

  return {
    url,
    banner,
    /** Returns an operation's data, and throws its first error. */
    async graphql(query: string, variables = {}, key = "") {
      const response = await fetch(`${url}/graphql`, {
        method: "POST",
        headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
        body: JSON.stringify({ query, variables }),
      });
      const { data, errors } = await response.json();
      if (errors) throw new Error(errors[0].message);
      return data;
    },
    /** A paused server takes connections and answers nothing. */
    pause: () => child.kill("SIGSTOP"),
    resume: () => child.kill("SIGCONT"),
    async stop() {
      child.kill("SIGCONT");
      child.kill();
      await closed;
      await rm(cwd, { recursive: true, force: true });
    },
  };
}

type TestFixtures = {
  /** Starts a server that stops with the test: `await daymark("serve", "--test-clock", instant)`. */
  daymark: (...args: string[]) => Promise<Daymark>;
};

type WorkerFixtures = {
  /** One `daymark demo` for all the tests that only read. */
  demo: Daymark;
};

export const test = base.extend<TestFixtures, WorkerFixtures>({
  daymark: async ({}, use) => {
    const servers: Daymark[] = [];
    await use(async (...args) => {
      const server = await start(args);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.stop()));
  },
  demo: [
    async ({}, use) => {
      const server = await start(["demo", "--test-clock", "2026-06-17T15:00:00Z"]);
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
});
