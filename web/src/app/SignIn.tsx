import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { loginLink, rememberOnReturn, signInUnfinished } from "@/api/arrival";
import { queryClient } from "@/api/hooks";
import { savedKey, saveKey } from "@/api/key";
import { Form } from "@/components/Form";
import { Checkbox, TextField } from "@/components/fields";
import { Failure, Problem } from "@/components/states";
import { whyRefused } from "./refusal";
import { useLoginUrl } from "./session";

export function SignIn() {
  const { t } = useTranslation();
  const [key, setKey] = useState("");
  const [remember, setRemember] = useState(false);
  const login = useLoginUrl();
  const signIn = useMutation({
    mutationFn: whyRefused,
    onSuccess(refusal, key) {
      if (refusal) return;
      saveKey(key, remember);
      return queryClient.resetQueries();
    },
  });

  return (
    <Form className="card sign-in stack" onSubmit={() => signIn.mutate(key.trim())}>
      <title>{`${t("signIn.title")} · Daymark`}</title>
      <h1>{t("signIn.title")}</h1>
      {signIn.isIdle && <WhySignedOut />}
      {login && (
        <a className="button primary" href={loginLink(login)} onClick={() => rememberOnReturn(remember)}>
          {t("signIn.provider")}
        </a>
      )}
      <p className="muted">{t(login ? "signIn.orKey" : "signIn.intro")}</p>
      <TextField label={t("signIn.key")} type="password" required pattern="[ -~]+" value={key} onChange={setKey} />
      <Checkbox label={t("signIn.remember")} checked={remember} onChange={setRemember} />
      {signIn.data && <Problem>{t(`signIn.${signIn.data}`)}</Problem>}
      {signIn.error && <Failure error={signIn.error} />}
      <button type="submit" className={login ? undefined : "primary"} disabled={signIn.isPending}>
        {t("signIn.title")}
      </button>
    </Form>
  );
}

/** Explains the form to someone who had signed in, or who came by a link with a key. */
function WhySignedOut() {
  const { t } = useTranslation();
  const key = savedKey();
  const refusal = useQuery({
    queryKey: ["refusal", key],
    queryFn: () => whyRefused(key),
    enabled: key !== "",
    refetchInterval: false,
  }).data;

  if (signInUnfinished()) return <Problem>{t("signIn.unfinished")}</Problem>;
  return refusal && <Problem>{t(refusal === "unknown" ? "signIn.ended" : `signIn.${refusal}`)}</Problem>;
}
