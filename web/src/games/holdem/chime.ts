let audio: AudioContext | undefined;

/** A chime that comes later than this would be about a turn that may have passed. */
const LATEST_CHIME_MS = 1000;

/** Browsers allow sound only after a tap or a key, so call this from one. */
export function allowSound(): void {
  if (typeof AudioContext === "undefined") return;
  audio ??= new AudioContext();
  void resumeSound();
}

/** iOS leaves the sound "interrupted" after a call or a locked screen, until the page resumes it. */
export async function resumeSound(): Promise<void> {
  if (audio && audio.state !== "running") await audio.resume().catch(() => undefined);
}

/** Plays two soft rising notes. */
export async function chime(): Promise<void> {
  const asked = performance.now();
  await resumeSound();
  if (audio?.state !== "running" || performance.now() - asked > LATEST_CHIME_MS) return;
  for (const [index, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + index * 0.12;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.2, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  }
}
