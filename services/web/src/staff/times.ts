import { settings } from '../app/settings.svelte';

/** For logs, where the second matters. With the date only if a style for it is given. */
export const formatToSecond = (at: number, dateStyle?: 'medium'): string =>
  new Date(at).toLocaleString(settings.language === 'tr' ? 'tr' : 'en-GB', {
    dateStyle,
    timeStyle: 'medium',
  });
