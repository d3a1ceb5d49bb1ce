<script lang="ts">
  import { LONGEST_LINE, PHRASES } from '../../api/chat';
  import type { Line } from '../../api/schema';
  import { sentenceFor } from '../../i18n/refusals';
  import Icon from '../../ui/Icon.svelte';
  import { nameOf } from '../seats';
  import type { SeatState } from '../state';
  import type { Conversation } from './conversation.svelte';
  import Neighbours from './Neighbours.svelte';
  import { text, wordsOf } from './text';

  const { talk, table }: { talk: Conversation; table: SeatState } = $props();
  const t = $derived(text());
  let problem = $state.raw<unknown>();
  let sending = false;

  async function say(line: Line) {
    if (sending) return;
    sending = true;
    problem = undefined;
    try {
      await talk.say(line);
      if ('text' in line && talk.draft === line.text) talk.draft = '';
    } catch (error) {
      problem = error;
    }
    sending = false;
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (talk.draft.trim()) void say({ text: talk.draft });
  }

  function showLatest(list: HTMLElement) {
    talk.readThrough = talk.messages.at(-1)?.number ?? 0;
    list.scrollTop = list.scrollHeight;
  }
</script>

{#if talk.voice?.enabled}
  {#await import('./voice/VoicePanel.svelte') then { default: VoicePanel }}
    <VoicePanel voice={talk.voice} {table} />
  {/await}
{/if}
<!-- A list that scrolls must be within the keyboard's reach. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="messages" role="group" aria-label={t.messages} tabindex="0" {@attach showLatest}>
  {#each talk.messages as message (message.number)}
    <p class={{ own: message.seat === table.seat }}>
      <b class={{ unseen: message.seat === table.seat }}>{nameOf(table, message.seat)}</b>
      <bdi>{wordsOf(message)}</bdi>
    </p>
  {:else}
    <span class="muted">{t.empty}</span>
  {/each}
</div>
{#if problem}<p class="problem" role="alert">{sentenceFor(problem)}</p>{/if}
<div class="phrases">
  {#each PHRASES as phrase (phrase)}
    <button class="button" onclick={() => say({ phrase })}>{t.phrases[phrase]}</button>
  {/each}
</div>
<form onsubmit={submit}>
  <input
    class="input"
    aria-label={t.write}
    placeholder={t.write}
    maxlength={LONGEST_LINE}
    autocomplete="off"
    enterkeyhint="send"
    bind:value={() => talk.draft, (draft) => (talk.draft = draft)}
  />
  <button class="button square" aria-label={t.send}><Icon name="send" /></button>
</form>
<Neighbours {talk} {table} />

<style>
  .messages {
    display: flex;
    flex: 1 0 var(--messages-height, 10rem);
    flex-direction: column;
    gap: 0.3rem;
    max-height: var(--messages-most, 10rem);
    min-height: 0;
    overflow-y: auto;
  }
  .messages p {
    align-self: start;
    max-width: 90%;
    padding: 0.25rem 0.6rem;
    border-radius: 0.7rem 0.7rem 0.7rem 0.2rem;
    background: var(--sunken);
    font-size: 0.92rem;
    line-height: 1.3;
    overflow-wrap: anywhere;
    /* Stacked accents must not paint over other lines. */
    contain: paint;
  }
  .messages .own {
    align-self: end;
    border-radius: 0.7rem 0.7rem 0.2rem;
    background: color-mix(in srgb, var(--brass) 24%, var(--surface));
  }
  b {
    display: block;
    font-size: 0.75rem;
  }
  .problem {
    font-size: 0.9rem;
  }
  .phrases {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.35rem;
  }
  .phrases .button {
    min-height: 2.25rem;
    padding: 0.2rem 0.4rem;
    font-size: 0.85rem;
  }
  form {
    display: flex;
    gap: 0.35rem;
  }
</style>
