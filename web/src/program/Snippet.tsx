import { useTranslation } from "react-i18next";
import { useProgram } from "@/app/session";
import { Copy } from "@/components/Copy";
import { serverUrl } from "@/server";
import { Fold } from "./Section";

export function Snippet() {
  const { t } = useTranslation();
  // A program's id needs no escaping in HTML.
  const snippet = `<script type="module" src="${serverUrl("widget.js")}"></script>
<daymark-check-in program="${useProgram().id}" token="…"></daymark-check-in>`;

  return (
    <Fold title={t("snippet.title")} definition={t("snippet.definition")}>
      <pre className="snippet">{snippet}</pre>
      <div className="row apart">
        <p className="definition">
          {t("snippet.advice")} <code>--cors-origins</code>
        </p>
        <Copy text={snippet} label={t("snippet.copy")} />
      </div>
    </Fold>
  );
}
