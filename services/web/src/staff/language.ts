/** The console's language. It is kept apart from a player's, who may use the same browser. */
import { settings, type Settings } from '../app/settings.svelte';
import { load, save } from '../app/storage';

type Language = Settings['language'];
const KEY = 'staff-language';

export function useLanguage(language = load<Language>(KEY) ?? settings.language): void {
  settings.language = document.documentElement.lang = language;
}

export function chooseLanguage(language: Language): void {
  save(KEY, language);
  useLanguage(language);
}
