import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { test as base, listen } from "./proxy";

const client = { client_id: "daymark", client_secret: "secret-for-tests" };

/** The library's own form loads a font from the internet. */
const form = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><input name="account" aria-label="Account"><button>Continue</button></form>`;

/** Has an OpenID Connect provider that knows every address, and is trusted to have verified it. */
export const test = base.extend<{
  /** Registers the Daymark at this address, and returns the flags that it needs. */
  provider: (publicUrl: string) => string[];
}>({
  provider: async ({}, use) => {
    const { server, url, close } = await listen();
    await use((publicUrl) => {
      const provider = new Provider(url, {
        clients: [{ ...client, redirect_uris: [`${publicUrl}/auth/callback`] }],
        claims: { email: ["email", "email_verified"] },
        features: { devInteractions: { enabled: false } },
        ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
        findAccount: (_: unknown, email: string) => ({
          accountId: email,
          claims: () => ({ sub: email, email, email_verified: true }),
        }),
      });
      server.on("request", async (asked, answer) => {
        if (!asked.url?.startsWith("/interaction/")) return provider.callback()(asked, answer);
        if (asked.method === "GET") return answer.writeHead(200, { "Content-Type": "text/html" }).end(form);
        const accountId = new URLSearchParams(await text(asked)).get("account");
        const grant = new provider.Grant({ accountId, clientId: client.client_id });
        grant.addOIDCScope("openid email");
        return provider.interactionFinished(asked, answer, {
          login: { accountId },
          consent: { grantId: await grant.save() },
        });
      });
      return [
        `--oidc-issuer=${url}`,
        `--oidc-client-id=${client.client_id}`,
        `--oidc-client-secret=${client.client_secret}`,
        `--public-url=${publicUrl}`,
      ];
    });
    close();
  },
});
