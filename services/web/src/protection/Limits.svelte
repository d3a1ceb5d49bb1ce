<script lang="ts">
  import { selfExclude, takeBreak } from '../api/protection';
  import type { Protection } from '../api/schema';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Screen from '../ui/Screen.svelte';
  import MonthlyLimit from './MonthlyLimit.svelte';
  import Pause from './Pause.svelte';
  import { text } from './text';

  const LONGER_MONTHS = [12, 24, 60];
  const w = $derived(words());
  const protection = new Live('protection');

  function exclusionLengths({ choices }: Protection): number[] {
    const { min_exclusion_months: least, max_exclusion_months: most } = choices;
    return [least, ...LONGER_MONTHS.filter((months) => months > least && months <= most)];
  }
</script>

<Screen
  title={w.screens.limits}
  lead={text().lead}
  back={{ href: '/account', label: w.screens.profile }}
>
  <Loaded from={protection}>
    {#snippet children(shown)}
      <MonthlyLimit protection={shown} changed={protection.set} />
      <Pause
        wording={text().break}
        lengths={shown.choices.break_days}
        unit="day"
        untilMs={shown.break_until_ms}
        begin={(days) => takeBreak(days).then(protection.set)}
      />
      <Pause
        wording={text().exclusion}
        lengths={exclusionLengths(shown)}
        unit="month"
        untilMs={shown.excluded_until_ms}
        begin={(months) => selfExclude(months).then(protection.set)}
      />
    {/snippet}
  </Loaded>
  <p class="muted">{text().help}</p>
</Screen>
