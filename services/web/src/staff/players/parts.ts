/** What other features add to a player's page, each with the action that a role must allow. */
import type { Component } from 'svelte';
import type { AccountStanding } from '../../api/schema';
import PlayerMessages from '../announcements/PlayerMessages.svelte';
import ResetLink from '../recovery/ResetLink.svelte';
import PlayerRequests from '../support/PlayerRequests.svelte';
import FormerNames from '../renaming/FormerNames.svelte';
import RenamePlayer from '../renaming/RenamePlayer.svelte';

export interface PartProps {
  standing: AccountStanding;
  /** Reads the account and its statement again. */
  after: () => unknown;
}

interface Part {
  action: string;
  Part: Component<PartProps> | Component<Pick<PartProps, 'standing'>>;
}

/** Each is a `Deed`, among the buttons at the top. */
export const DEEDS: Part[] = [
  { action: 'rename_player', Part: RenamePlayer },
  { action: 'reset_password', Part: ResetLink },
];

/** Each is a `Panel`, below the account's facts. */
export const PANELS: Part[] = [
  { action: 'find_player', Part: FormerNames },
  { action: 'list_support_requests', Part: PlayerRequests },
  { action: 'read_messages', Part: PlayerMessages },
];
