<script lang="ts">
  import { words } from '../i18n/words';
  import Rename from '../identity/Rename.svelte';
  import { Live } from '../line/live.svelte';
  import { pathOf } from '../players/path';
  import { text as players } from '../players/text';
  import List from '../ui/List.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import Screen from '../ui/Screen.svelte';
  import Membership from './Membership.svelte';
  import SignOut from './SignOut.svelte';
  import Statistics from './Statistics.svelte';
  import { text } from './text';

  const MENU = [
    ['history', '/history', 'clock'],
    ['wallet', '/wallet', 'wallet'],
    ['looks', '/account/looks', 'cards'],
    ['limits', '/limits', 'shield'],
    ['security', '/account/security', 'lock'],
    ['settings', '/settings', 'sliders'],
    ['support', '/support', 'chat'],
  ] as const;
  const w = $derived(words());
  const me = new Live('account');
  const standing = new Live('standing');
</script>

<Screen title={w.screens.profile}>
  {#snippet aside()}
    <Panel felt>
      <Loaded from={me}>
        {#snippet children(shown)}<Membership me={shown} />{/snippet}
      </Loaded>
    </Panel>
    <Panel>
      <List>
        {#if me.value?.guest === false}
          <Row title={players().ownProfile} href={pathOf(me.value.username)} icon="cup" />
        {/if}
        <Row title={players().appearance} href="/account/profile" icon="person" />
        {#each MENU as [screen, href, icon] (href)}<Row
            title={w.screens[screen]}
            {href}
            {icon}
          />{/each}
      </List>
    </Panel>
  {/snippet}
  <Loaded from={standing}>
    {#snippet children(shown)}<Statistics standing={shown} />{/snippet}
  </Loaded>
  {#if me.value?.guest === false}<Rename />{/if}
  <Panel title="VIP" note={text().vipNote} />
  <SignOut />
</Screen>
