<script lang="ts">
  import { session } from '../account/session.svelte';
  import { bilingual } from '../i18n/bilingual';
  import Choice from '../ui/Choice.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import { settings } from './settings.svelte';

  const text = bilingual(
    {
      language: 'Language',
      theme: 'Theme',
      themes: { system: 'Auto', light: 'Light', dark: 'Dark' },
      pace: 'Animation',
      paces: { calm: 'Calm', brisk: 'Brisk', instant: 'None' },
      fourColour: 'Four-colour deck',
      oneTap: 'Play a card with one tap',
      sound: 'Sound',
      vibration: 'Vibration',
      rankCounter: 'Count the ranks seen, in practice',
    },
    {
      language: 'Dil',
      theme: 'Tema',
      themes: { system: 'Otomatik', light: 'Açık', dark: 'Koyu' },
      pace: 'Animasyon',
      paces: { calm: 'Sakin', brisk: 'Hızlı', instant: 'Yok' },
      fourColour: 'Dört renkli deste',
      oneTap: 'Kâğıdı tek dokunuşla at',
      sound: 'Ses',
      vibration: 'Titreşim',
      rankCounter: 'Alıştırmada çıkan kâğıtları say',
    },
  );
  const LANGUAGES = { tr: 'Türkçe', en: 'English' };
  const t = $derived(text());
</script>

<Choice
  legend={t.language}
  options={['tr', 'en']}
  label={(key) => LANGUAGES[key]}
  bind:value={settings.language}
/>
<Choice
  legend={t.theme}
  options={['system', 'light', 'dark']}
  label={(key) => t.themes[key]}
  bind:value={settings.theme}
/>
<Choice
  legend={t.pace}
  options={['calm', 'brisk', 'instant']}
  label={(key) => t.paces[key]}
  bind:value={settings.pace}
/>
<div>
  <Toggle bind:checked={settings.fourColour}>{t.fourColour}</Toggle>
  <Toggle bind:checked={settings.oneTap}>{t.oneTap}</Toggle>
  <Toggle bind:checked={settings.sound}>{t.sound}</Toggle>
  <Toggle bind:checked={settings.vibration}>{t.vibration}</Toggle>
  <Toggle bind:checked={settings.rankCounter}>{t.rankCounter}</Toggle>
</div>
{#if session.me}
  {#await import('../push/PushSettings.svelte') then { default: PushSettings }}
    <PushSettings />
  {:catch}
    <!-- Out of reach of the server, they could not be changed. -->
  {/await}
{/if}
