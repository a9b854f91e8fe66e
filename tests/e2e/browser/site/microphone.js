// A microphone that says what the test tells it to, when it tells it to.
navigator.mediaDevices.getUserMedia = async () => {
  const context = new AudioContext({ sampleRate: 48000 });
  const output = context.createMediaStreamDestination();
  const hum = new ConstantSourceNode(context, { offset: 0 });
  hum.connect(output);
  hum.start();
  window.sayAloud = (base64) => {
    const pcm = new Int16Array(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)).buffer);
    const buffer = new AudioBuffer({ length: pcm.length, sampleRate: 16000 });
    buffer.copyToChannel(Float32Array.from(pcm, (sample) => sample / 32768), 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(output);
    source.start();
    return new Promise((resolve) => (source.onended = () => resolve()));
  };
  return output.stream;
};
