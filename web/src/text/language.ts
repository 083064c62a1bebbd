// The current language, and the page's strings in it.
import { computed, signal } from "@preact/signals";
import { type Language, LANGUAGES } from "../protocol";
import { en } from "./en";
import { es } from "./es";
import { fr } from "./fr";

export const LANGUAGE_NAMES: Record<Language, string> = {
  fr: "Français",
  en: "English",
  es: "Español",
};

function detectLanguage(): Language {
  const locales = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
  const supported = locales.map((locale) =>
    LANGUAGES.find((code) => code === locale.toLowerCase().split("-")[0]),
  );
  return supported.find(Boolean) ?? "en";
}

export const language = signal(detectLanguage());
export const strings = computed(() => ({ fr, en, es })[language.value]);
