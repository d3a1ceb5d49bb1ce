<!-- Below the way to enter: what an invited player or a guest should know, and how to decline. -->
<script lang="ts">
  import { withReturn } from '../account/next';
  import { session } from '../account/session.svelte';
  import { decline } from '../api/nights';
  import type { Tournament } from '../api/schema';
  import { isOver } from '../tournaments/describe';
  import Action from '../ui/Action.svelte';
  import { awaitsAnswer, isAhead } from './describe';
  import { text } from './text';

  const { tournament, changed }: { tournament: Tournament; changed: (to: Tournament) => void } =
    $props();
  const t = $derived(text());
  const { tournament_id: id, terms, entry, invitation } = $derived(tournament);
</script>

{#if terms.no_guests && session.me?.guest && !isOver(tournament)}
  <p>{t.guestsKeptOut}</p>
  <a class="button" href={withReturn('/sign-up')}>{t.makeAccount}</a>
{/if}
{#if terms.invited_only && entry?.pair_code}<p class="muted">{t.partnerMustBeInvited}</p>{/if}
{#if awaitsAnswer(tournament)}
  <Action kind="quiet" run={() => decline(id).then(changed)}>{t.decline}</Action>
{:else if invitation === 'declined' && isAhead(tournament)}
  <p role="status">{t.declined}</p>
{/if}
