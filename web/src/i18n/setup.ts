import i18next, { type BackendModule } from "i18next";
import { initReactI18next } from "react-i18next";
import { local } from "@/app/storage";
import type { en } from "./en";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

const item = "daymark.language";

/** The first page stays small by fetching only its own texts, and only in the language on screen. */
const firstTexts = async (language: string) =>
  (await (language === "en" ? import("./en/first") : import("./zh/first"))).first;

export async function addAllTexts(language = i18next.language) {
  const all = language === "en" ? (await import("./en")).en : (await import("./zh")).zh;
  i18next.addResourceBundle(language, "translation", all);
}

export function chooseLanguage(language: string) {
  local.setItem(item, language);
  // If the texts cannot be fetched, the page keeps its language until main.tsx reloads it.
  addAllTexts(language).then(() => i18next.changeLanguage(language), console.warn);
}

i18next.on("languageChanged", (language) => {
  document.documentElement.lang = language;
});

const texts: BackendModule = {
  type: "backend",
  init() {},
  read(language, _namespace, done) {
    firstTexts(language).then(
      (messages) => done(null, messages),
      (error) => done(error, false),
    );
  },
};

i18next
  .use(texts)
  .use(initReactI18next)
  .init({
    lng: (local.getItem(item) ?? navigator.language).startsWith("zh") ? "zh-CN" : "en",
    load: "currentOnly",
    fallbackLng: false,
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  });
