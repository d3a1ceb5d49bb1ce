/** Sound and vibration. The sounds are synthesised, so there is nothing to download. */
import { settings } from '../app/settings.svelte';
import { JACK_PISTI_POINTS } from '../rules/hand';
import type { Cue } from './stage.svelte';
import type { SeatState } from './state';

let audio: AudioContext | undefined;

function fading(context: AudioContext, volume: number, at: number, seconds: number): GainNode {
  const gain = context.createGain();
  gain.gain.setValueAtTime(volume, at);
  gain.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  gain.connect(context.destination);
  return gain;
}

/** Card on cloth: a burst of filtered noise. */
function brush(context: AudioContext, hertz: number, seconds: number, delay = 0): void {
  const at = context.currentTime + delay;
  const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(context, { buffer });
  source
    .connect(new BiquadFilterNode(context, { type: 'bandpass', frequency: hertz }))
    .connect(fading(context, 0.35, at, seconds));
  source.start(at);
}

/** A spoon on a tea glass, once for each note. */
function chime(context: AudioContext, notes: number[], volume = 0.12): void {
  notes.forEach((frequency, index) => {
    const at = context.currentTime + index * 0.09;
    const tone = new OscillatorNode(context, { frequency });
    tone.connect(fading(context, volume, at, 0.5));
    tone.start(at);
    tone.stop(at + 0.5);
  });
}

function sound(context: AudioContext, cue: Cue, state: SeatState): void {
  if (cue.kind === 'laid') brush(context, 1400, 0.08);
  else if (cue.kind === 'hand' || cue.kind === 'dealt')
    for (const delay of [0, 0.07, 0.14, 0.21]) brush(context, 2600, 0.05, delay);
  else if (cue.kind === 'turn') chime(context, [1319], 0.03);
  else if (cue.kind === 'ended')
    chime(context, state.result?.won ? [587, 740, 880, 1175] : [587, 440]);
  else if (cue.kind === 'taken' && !cue.pisti) brush(context, 800, 0.25);
  else if (cue.kind === 'taken')
    chime(
      context,
      cue.pisti === JACK_PISTI_POINTS ? [880, 932, 1109, 1319, 1760] : [880, 1109, 1319],
    );
}

function wake(): void {
  if (settings.sound && audio?.state !== 'running') audio?.resume().catch(() => {});
}

// Safari lets sound begin only within a tap.
globalThis.addEventListener?.('click', wake, { capture: true });

/** Opening the sound device takes long enough to feel, so it is done ahead of the first card. */
export function prepareSound(): void {
  if (settings.sound && (navigator.userActivation?.hasBeenActive ?? true))
    audio ??= new AudioContext();
}

export function feedback(cue: Cue, state: SeatState): void {
  // Browsers refuse both until the player has touched the page.
  if (!(navigator.userActivation?.hasBeenActive ?? true)) return;
  prepareSound();
  wake();
  // Sounds for a sleeping device would pile up, and all play at once when it woke.
  if (settings.sound && audio?.state === 'running') sound(audio, cue, state);
  if (settings.vibration && cue.kind === 'turn') navigator.vibrate?.(12);
  if (settings.vibration && cue.kind === 'taken' && cue.pisti) navigator.vibrate?.([40, 50, 90]);
}
