/* Quiet sounds, made here so that there is nothing to download. Loaded only when they are on. */

// C major, upwards.
const WIN_HERTZ = [523.25, 659.25, 783.99, 1046.5];
const SILENT = 0.0001;

let audio;
let noise;

const SOUNDS = {
  card() {
    rustle({ hertz: 1500, volume: 0.3, seconds: 0.07 });
    tone({ hertz: 170, volume: 0.1, seconds: 0.07 });
  },
  draw() {
    rustle({ hertz: 2600, volume: 0.12, seconds: 0.16, attack: 0.05 });
  },
  win() {
    for (const [index, hertz] of WIN_HERTZ.entries()) {
      tone({ hertz, volume: 0.08, seconds: 1.1, delay: 0.25 + index * 0.13 });
    }
  },
};

export function play(name) {
  wake();
  SOUNDS[name]();
}

function wake() {
  audio ??= new AudioContext();
  audio.resume();
}

function tone({ hertz, ...shape }) {
  const source = new OscillatorNode(audio, { frequency: hertz });
  sound(source, source, shape);
}

/** Paper on cloth is a band of noise. No two are quite alike. */
function rustle({ hertz, ...shape }) {
  noise ??= whiteNoise();
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const frequency = hertz * (0.9 + Math.random() * 0.2);
  sound(
    source,
    source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })),
    shape,
  );
}

function whiteNoise() {
  const buffer = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
  const samples = Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1);
  buffer.copyToChannel(samples, 0);
  return buffer;
}

/** Starts the source, and lets its output swell and die away. */
function sound(source, output, { volume, seconds, attack = 0.004, delay = 0 }) {
  const start = audio.currentTime + delay;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + attack);
  envelope.gain.exponentialRampToValueAtTime(SILENT, start + seconds);
  output.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

// Safari starts audio only during a gesture, and some sounds follow a reply.
for (const gesture of ["click", "touchend"]) {
  addEventListener(gesture, () => document.documentElement.matches(".sound") && wake());
}
