<script lang="ts">
  import { session } from '../account/session.svelte';
  import SignUpLink from '../account/SignUpLink.svelte';
  import { claimDailyBonus } from '../api/wallet';
  import { notices } from '../app/notices.svelte';
  import { formatMoment } from '../i18n/formats';
  import { words } from '../i18n/words';
  import Action from '../ui/Action.svelte';
  import Icon from '../ui/Icon.svelte';
  import { usePurse } from './purse.svelte';
  import { text } from './text';

  const purse = usePurse();
  const t = $derived(text());
  const w = $derived(words());
  const bonus = $derived(purse.value?.bonus);

  async function claim() {
    const { line } = await claimDailyBonus().finally(purse.reload);
    notices.say(t.claimed(w.chips(line.amount)));
  }
</script>

{#if session.me?.guest}
  <p>{t.guestsHaveNone}</p>
  <SignUpLink kind="primary" />
{:else if bonus?.available}
  <Action kind="primary" run={claim}><Icon name="gift" />{t.claim(w.chips(bonus.amount))}</Action>
{:else if bonus?.amount && session.me}
  <p class="muted">{t.nextBonus(formatMoment(bonus.next_at_ms))}</p>
{/if}
