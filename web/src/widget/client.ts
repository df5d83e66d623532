import { print } from "@0no-co/graphql.web";
import type { TadaDocumentNode } from "gql.tada";
import { Failure } from "./failure";

/** A user's token, or a function that fetches a fresh one. */
export type Token = string | (() => string | Promise<string>);

/** The server that this script came from. */
const server = import.meta.url;
/** How long the server or the token function has to answer, in milliseconds. */
const timeLimit = 10_000;
/** The waits before the second and the third try. */
const retryDelays = [500, 1500];
/** No new try begins after this long. */
const patience = 15_000;

const wait = (milliseconds: number) => new Promise<void>((resolve) => setTimeout(resolve, milliseconds));

/** Calls the API with one token. It repeats a call that got no answer, so a mutation needs an idempotency key. */
export class Client {
  readonly #source: Token;
  #token?: Promise<string>;
  #everAnswered = false;

  constructor(source: Token = "") {
    this.#source = source;
  }

  async call<Data, Variables>(operation: TadaDocumentNode<Data, Variables>, variables: Variables): Promise<Data> {
    const body = JSON.stringify({ query: print(operation), variables });
    const began = Date.now();
    for (let tries = 0; ; tries++) {
      try {
        return await this.#sendSigned(body);
      } catch (error) {
        const failure = error as Failure;
        const delay = retryDelays[tries];
        if (!failure.temporary || !delay || Date.now() - began > patience) throw failure;
        await wait(failure.code === "RATE_LIMITED" ? 1000 : delay);
      }
    }
  }

  async #sendSigned(body: string, mayRenew = true): ReturnType<Response["json"]> {
    const source = this.#source;
    if (typeof source !== "function") return this.#send(body, source);
    this.#token ??= fetchToken(source);
    const token = this.#token;
    try {
      return await this.#send(body, await token);
    } catch (error) {
      const { code } = error as Failure;
      // Calls that meet the same bad token share one new one.
      if ((code === "UNAUTHENTICATED" || code === "NO_TOKEN") && this.#token === token) this.#token = undefined;
      if (code === "UNAUTHENTICATED" && mayRenew) return this.#sendSigned(body, false);
      throw error;
    }
  }

  async #send(body: string, token: string) {
    // fetch would throw for such a header just as it does for a dead network.
    if (/[^ -~]/.test(token.trim())) throw new Failure("UNAUTHENTICATED", `"${token}" is not a user's token.`);
    const reply = await fetch(new URL("graphql", server), {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token.trim()}` }) },
      body,
      signal: AbortSignal.timeout(timeLimit),
    })
      .then((response) => response.json())
      .catch(() => undefined);
    // A proxy's error page is not an answer from Daymark, even if it is JSON.
    const error = reply?.errors?.[0];
    if (!error && !reply?.data) throw this.#noAnswer();
    this.#everAnswered = true;
    if (error) throw new Failure(error.extensions?.code, error.message);
    return reply.data;
  }

  /** A script cannot tell a refusal by CORS from an outage, so only the console speaks of it. */
  #noAnswer() {
    const { origin } = new URL(server);
    const mayBeRefused = origin !== location.origin && !this.#everAnswered;
    const advice = mayBeRefused ? ` If it is up, start it with --cors-origins ${location.origin}` : "";
    return new Failure("NO_ANSWER", `${origin} did not answer.${advice}`);
  }
}

/** An app's function may throw, hang, or hand over the text of an error page. None of these signs the user out. */
async function fetchToken(source: Exclude<Token, string>) {
  try {
    const tooLate = wait(timeLimit).then(() => Promise.reject("it did not answer"));
    const token = ((await Promise.race([tooLate, (async () => source())()])) ?? "").trim();
    if (/[^!-~]|[<{]/.test(token)) throw new Error("what it returned is not a token");
    return token;
  } catch (error) {
    throw new Failure("NO_TOKEN", `The token function failed: ${error}`);
  }
}
