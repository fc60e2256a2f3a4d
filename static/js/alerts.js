// A chime and a buzz when the table starts waiting for this person, if they have asked for either.
const isOn = (name) => localStorage.getItem(`alert ${name}`) === "on";
// Firefox on Android and Chrome on a desk both have the function, and do nothing when it is called.
const canVibrate =
  "vibrate" in navigator && matchMedia("(pointer: coarse)").matches && !navigator.userAgent.includes("Firefox/");
let audio;

const ALERTS = {
  vibration: () => navigator.vibrate?.([120, 80, 120]),
  sound() {
    if (audio?.state !== "running") return;
    [660, 880].forEach((frequency, place) => {
      const start = audio.currentTime + place * 0.16;
      const tone = new OscillatorNode(audio, { frequency });
      const fade = new GainNode(audio, { gain: 0 });
      fade.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
      tone.connect(fade).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.5);
    });
  },
};

// A browser keeps a page silent until it has been touched.
async function unmute() {
  if (!isOn("sound")) return;
  audio ??= new AudioContext();
  await audio.resume();
}
document.addEventListener("click", unmute);
document.addEventListener("keydown", unmute);

for (const box of document.querySelectorAll("[data-alert]")) {
  const name = box.dataset.alert;
  box.checked = isOn(name);
  box.closest("label").hidden = name === "vibration" && !canVibrate;
  box.addEventListener("change", async () => {
    localStorage.setItem(`alert ${name}`, box.checked ? "on" : "off");
    await unmute();
    if (box.checked) ALERTS[name]();
  });
}

document.addEventListener("awaited", () => {
  for (const [name, raise] of Object.entries(ALERTS)) {
    if (isOn(name)) raise();
  }
});
