// Records what the page asks of the device: sounds, audio contexts and wake locks.

window.device = { contexts: [], sounds: [], locks: [], skipped: 0 };

window.AudioContext = class extends AudioContext {
  constructor() {
    super();
    device.contexts.push(this);
  }

  get currentTime() {
    return super.currentTime + device.skipped;
  }
};

const { start } = AudioScheduledSourceNode.prototype;
for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
  kind.prototype.start = function (at) {
    device.sounds.push(kind === OscillatorNode ? this.frequency.value : "rustle");
    start.call(this, at);
  };
}

WakeLock.prototype.request = async () => {
  const lock = { released: false, release: async () => Object.assign(lock, { released: true }) };
  device.locks.push(lock);
  return lock;
};
