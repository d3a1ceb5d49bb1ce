/** The knock-out whose table the player is waiting for. Its page takes them there once it exists. */
export const awaited = $state<{ tournamentId?: string }>({});
