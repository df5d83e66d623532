import { useEffect, useState } from "react";
import { loginLink, loginUrl } from "@/api/arrival";

/** Shows only on a server with single sign-on. */
export function SignInLink() {
  const [login, setLogin] = useState<string | null>(null);
  useEffect(() => {
    loginUrl().then(setLogin, console.warn);
  }, []);

  return (
    login && (
      <a className="sign-in" href={loginLink(login)}>
        Sign in with your work account
      </a>
    )
  );
}
