import { GraphiQL } from "graphiql";
import { useCallback, useEffect, useState } from "react";
import { onSignOut, savedKey } from "@/api/key";
import { post } from "@/api/post";
import { local } from "@/app/storage";
import { useTheme } from "@/app/theme";
import { Brand } from "@/components/Brand";
import { serverUrl } from "@/server";
import { examples } from "./examples";
import { SignInLink } from "./SignInLink";

const tabs = examples.map((query) => ({ query }));

export function Playground() {
  const { theme } = useTheme();
  // The token is kept in memory only. A new fetcher makes GraphiQL read the schema again, as the new caller.
  const [token, setToken] = useState(savedKey);
  const [signOuts, setSignOuts] = useState(0);
  useEffect(
    () =>
      onSignOut(() => {
        setToken("");
        setSignOuts((count) => count + 1);
      }),
    [],
  );
  const [refused, setRefused] = useState(false);
  const fetcher = useCallback(
    async (operation: object) => {
      const answer = await post(operation, token.trim());
      setRefused(answer.errors?.[0].extensions?.code === "UNAUTHENTICATED");
      return answer;
    },
    [token],
  );

  return (
    <>
      <header>
        <a href={serverUrl("")} title="Back to the dashboard">
          <Brand />
        </a>
        <h1>Playground</h1>
        {(refused || !token) && <SignInLink />}
        <label>
          Token
          <input
            type="password"
            placeholder="A key or a user's JWT"
            autoComplete="off"
            value={token}
            onChange={(event) => setToken(event.target.value)}
          />
        </label>
      </header>
      <main>
        <GraphiQL
          // A new key drops the answers on screen.
          key={signOuts}
          fetcher={fetcher}
          storage={local}
          defaultTabs={tabs}
          forcedTheme={theme}
          isHeadersEditorEnabled={false}
          defaultEditorToolsVisibility={false}
        />
      </main>
    </>
  );
}
