<!-- What the player shows of themselves: their avatar, their profile and their tables. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import SignUpLink from '../account/SignUpLink.svelte';
  import { changeProfile } from '../api/profiles';
  import type { Avatar, ProfileChoice } from '../api/schema';
  import { notices } from '../app/notices.svelte';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import { AVATARS, avatarOf } from '../ui/avatars';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Portrait from '../ui/Portrait.svelte';
  import Screen from '../ui/Screen.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import { pathOf } from './path';
  import { text } from './text';

  const t = $derived(text());
  const account = new Live('account');
  /** Shown at once, until the server has answered. */
  let unsaved = $state.raw<ProfileChoice>({});
  let latest = Promise.resolve();

  /** One at a time, so that the last tap is the one that stands. */
  function choose(choice: ProfileChoice, done?: string) {
    unsaved = { ...unsaved, ...choice };
    const { token } = session;
    const saving = (latest = latest.then(async () => {
      if (token !== session.token) return;
      try {
        const saved = await changeProfile(choice);
        if (token === session.token) account.set(saved);
        if (done) notices.say(done);
      } catch (error) {
        notices.refuse(error);
      }
      if (saving === latest) unsaved = {};
    }));
  }

  const wear = (avatar: Avatar) => choose({ avatar });
  const show = (on: boolean) => choose({ profile_hidden: !on }, on ? t.nowPublic : t.nowHidden);
  const admit = (on: boolean) =>
    choose({ refuses_onlookers: !on }, on ? t.nowWatchable : t.nowUnwatched);
</script>

<Screen title={t.appearance} back={{ href: '/account', label: words().screens.profile }}>
  <Loaded from={account}>
    {#snippet children(saved)}
      {const me = $derived({ ...saved, ...unsaved })}
      <Panel title={t.avatar} note={me.guest ? t.guestAvatar : t.avatarNote}>
        <div class="rack" role="radiogroup" aria-label={t.avatar}>
          {#each AVATARS as avatar (avatar)}
            <label>
              <input
                type="radio"
                name="avatar"
                checked={avatar === avatarOf(me.username, me.avatar)}
                disabled={me.guest}
                onchange={() => wear(avatar)}
              />
              <Portrait name={me.username} {avatar} />
              {t.avatars[avatar]}
            </label>
          {/each}
        </div>
        {#if me.guest}<SignUpLink kind="primary" />{/if}
      </Panel>
      <Panel title={t.whoSees}>
        {#if me.guest}
          <p class="muted">{t.guestsHaveNone}</p>
        {:else}
          <div>
            <Toggle bind:checked={() => !me.profile_hidden, show}>{t.showProfile}</Toggle>
            <p class="muted note">{t.showProfileNote}</p>
          </div>
        {/if}
        <div>
          <Toggle bind:checked={() => !me.refuses_onlookers, admit}>{t.allowOnlookers}</Toggle>
          <p class="muted note">{t.allowOnlookersNote}</p>
        </div>
        {#if !me.guest}<a class="button" href={pathOf(me.username)}>{t.seeOwn}</a>{/if}
      </Panel>
    {/snippet}
  </Loaded>
</Screen>

<style>
  .rack {
    --portrait: clamp(2.75rem, 14vw, 4.5rem);
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 0.25rem;
  }
  label {
    position: relative;
    display: grid;
    align-content: start;
    justify-items: center;
    gap: 0.3rem;
    padding: 0.5rem 0 0.3rem;
    border: 2px solid transparent;
    border-radius: 0.9rem;
    font-size: 0.8rem;
    line-height: 1.2;
    text-align: center;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--sunken);
    font-weight: 600;
  }
  input {
    position: absolute;
    inset: 0;
    z-index: 1;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    appearance: none;
  }
  input:enabled {
    cursor: pointer;
  }
  .note {
    margin-left: 2.1rem;
  }
  @media (forced-colors: active) {
    label:not(:has(:checked)) {
      border-color: Canvas;
    }
  }
</style>
