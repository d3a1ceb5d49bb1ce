<!-- What the player wrote to support, in a dispute or a request, and the answer. -->
<script lang="ts">
  import type { Dispute, SupportRequest } from '../api/schema';
  import { text } from '../history/text';
  import { formatMoment } from '../i18n/formats';
  import { words } from '../i18n/words';
  import Badge from '../ui/Badge.svelte';

  const { asked, waiting }: { asked: Dispute | SupportRequest; waiting: string } = $props();
  const t = $derived(text());
</script>

<p role="status">
  <Badge tone={asked.status === 'answered' ? 'good' : undefined}>{t.statuses[asked.status]}</Badge>
</p>
<figure>
  <figcaption class="muted">{words().you} · {formatMoment(asked.opened_at_ms)}</figcaption>
  <p>{asked.text}</p>
</figure>
{#if asked.answered_at_ms}
  <figure class="answer">
    <figcaption class="muted">{t.support} · {formatMoment(asked.answered_at_ms)}</figcaption>
    <p>{asked.answer}</p>
  </figure>
{:else}
  <p class="muted">{waiting}</p>
{/if}

<style>
  figure {
    padding: 0.6rem 0.8rem;
    border-radius: 0.75rem;
    background: var(--sunken);
  }
  figure p {
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
  .answer {
    border-left: 4px solid var(--good);
  }
</style>
