/** The player's choices on this device. */
import type { Level } from '../bots/levels';
import type { MatchSetup } from '../rules/rulesets';
import { load, save } from './storage';

export interface Settings extends MatchSetup {
  language: 'tr' | 'en';
  theme: 'system' | 'light' | 'dark';
  pace: 'calm' | 'brisk' | 'instant';
  fourColour: boolean;
  sound: boolean;
  vibration: boolean;
  rankCounter: boolean;
  oneTap: boolean;
  level: Level;
  peopleOnly: boolean;
  anyRules: boolean;
}

const defaults: Settings = {
  language: globalThis.navigator?.language.toLowerCase().startsWith('tr') ? 'tr' : 'en',
  theme: 'system',
  pace: 'calm',
  fourColour: false,
  sound: true,
  vibration: true,
  rankCounter: false,
  oneTap: false,
  players: 2,
  rules: 'classic',
  target: 101,
  level: 'medium',
  peopleOnly: false,
  anyRules: false,
};

export const settings: Settings = $state({ ...defaults, ...load<Partial<Settings>>('settings') });

/** Run in an effect: it saves the settings and dresses the page in them. */
export function applySettings(): void {
  save('settings', settings);
  document.documentElement.lang = settings.language;
  document.documentElement.dataset.theme = settings.theme;
}
