<script lang="ts">
  import { LONGEST_LINE, PHRASES } from '../../api/chat';
  import { isRefusal, Refusal } from '../../api/http';
  import type { Line } from '../../api/schema';
  import { sentenceFor } from '../../i18n/refusals';
  import Icon from '../../ui/Icon.svelte';
  import type { SeatState } from '../state';
  import type { Conversation } from './conversation.svelte';
  import Messages from './Messages.svelte';
  import Neighbours from './Neighbours.svelte';
  import Sanction from './Sanction.svelte';
  import { Standing } from './standing.svelte';
  import { text } from './text';
  import VoicePanel from './voice/VoicePanel.svelte';

  const { talk, table }: { talk: Conversation; table: SeatState } = $props();
  const t = $derived(text());
  const standing = new Standing();
  const muted = $derived(!!standing.mutedUntil);
  let problem = $state.raw<unknown>();
  let sending = false;

  async function say(line: Line) {
    if (sending || muted) return;
    sending = true;
    problem = undefined;
    try {
      await talk.say(line);
      if ('text' in line && talk.draft === line.text) talk.draft = '';
    } catch (error) {
      const isTold =
        isRefusal(error, 'message_blocked', 'chat_muted') && standing.learn(error.problem);
      // The sanction below gives the reason.
      problem = isTold ? new Refusal({ code: 'message_blocked' }) : error;
    }
    sending = false;
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (talk.draft.trim()) void say({ text: talk.draft });
  }

  $effect(() => {
    if (!muted) problem = undefined;
  });
</script>

{#if talk.voice?.enabled}<VoicePanel voice={talk.voice} {table} />{/if}
<Messages {talk} {table} />
{#if problem}<p class="problem" role="alert">{sentenceFor(problem)}</p>{/if}
<Sanction {standing} />
<div class="phrases">
  {#each PHRASES as phrase (phrase)}
    <button class="button" aria-disabled={muted || undefined} onclick={() => say({ phrase })}>
      {t.phrases[phrase]}
    </button>
  {/each}
</div>
<form onsubmit={submit}>
  <input
    class="input"
    aria-label={t.write}
    placeholder={muted ? t.cannotWrite : t.write}
    readonly={muted}
    maxlength={LONGEST_LINE}
    autocomplete="off"
    enterkeyhint="send"
    bind:value={() => talk.draft, (draft) => (talk.draft = draft)}
  />
  <button class="button square" aria-label={t.send} aria-disabled={muted || undefined}>
    <Icon name="send" />
  </button>
</form>
<Neighbours {talk} {table} />

<style>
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
  [aria-disabled] {
    opacity: 0.55;
    cursor: not-allowed;
  }
  form {
    display: flex;
    gap: 0.35rem;
  }
</style>
