import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base } from "./dashboard";

const prefix = "/tools/daymark";

/** An HTTP server on a free port, which answers nothing until it is given a listener. */
export async function listen() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    server,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

type SubPath = {
  /** The address of the server behind it, which is known before that server starts. */
  root: string;
  /** Traefik names the prefix in a header, and nginx does not. */
  passTo: (server: string, namesPrefix: boolean) => void;
};

/** Has a proxy that puts a server under a sub-path. */
export const test = base.extend<{ subPath: SubPath }>({
  subPath: async ({}, use) => {
    const { server: proxy, url, close } = await listen();
    await use({
      root: url + prefix,
      passTo(server, namesPrefix) {
        proxy.on("request", (asked, answer) => {
          if (!asked.url?.startsWith(prefix)) return answer.writeHead(404).end();
          const headers = { ...asked.headers, ...(namesPrefix && { "X-Forwarded-Prefix": prefix }) };
          const passed = request(server + asked.url.slice(prefix.length), { method: asked.method, headers }, (reply) =>
            reply.pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers)),
          );
          return asked.pipe(passed.on("error", () => answer.destroy()));
        });
      },
    });
    close();
  },
});
