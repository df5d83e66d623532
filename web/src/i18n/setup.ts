import i18next from "i18next";
import { initReactI18next } from "react-i18next";
import { en } from "./en";
import { zh } from "./zh";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

const item = "daymark.language";

export function chooseLanguage(language: string) {
  localStorage.setItem(item, language);
  i18next.changeLanguage(language);
}

i18next.on("languageChanged", (language) => {
  document.documentElement.lang = language;
});

i18next.use(initReactI18next).init({
  lng: (localStorage.getItem(item) ?? navigator.language).startsWith("zh") ? "zh-CN" : "en",
  resources: { en: { translation: en }, "zh-CN": { translation: zh } },
  // React escapes what it renders.
  interpolation: { escapeValue: false },
});
