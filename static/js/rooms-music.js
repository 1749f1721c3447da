// Plays a clip of the host's own file for each call. Only the files' names are sent anywhere.

import { post, refusalIn, showNotice } from "./rooms-live.js";
import { isSong, pathsOf } from "./sound-files.js";

const FADE_IN_SECONDS = 0.4;
const FADE_OUT_SECONDS = 2;
const [panel, folder, report, start, length, controls, fault] =
  ["music", "music-folder", "matches", "clip-start", "clip-length", "clip", "clip-fault"].map((id) => document.getElementById(id));
const called = () => document.querySelector("[data-song]")?.dataset ?? {};
let songs = new Map();
let lastCall = called().call;
let output, playing;

function hush() {
  if (!playing) return;
  playing.pause();
  URL.revokeObjectURL(playing.src);
  playing = null;
}

function play() {
  hush();
  const file = songs.get(called().song);
  controls.hidden = !file;
  showNotice(fault, !file && songs.size && called().song ? panel.dataset.noFile : "");
  if (!file) return;
  const audio = (playing = new Audio(URL.createObjectURL(file)));
  const giveUp = () => audio === playing && showNotice(fault, panel.dataset.unplayable.replace("{name}", () => file.name));
  audio.addEventListener("error", giveUp);
  audio.addEventListener("loadedmetadata", () => audio === playing && playClip(audio).catch(giveUp), { once: true });
}

// The fade is on the sound's own clock, which keeps time when the tab is hidden.
async function playClip(audio) {
  const seconds = Math.min(Math.max(length.valueAsNumber || 20, 1), audio.duration);
  // A short file starts earlier, so that the clip is whole.
  audio.currentTime = Math.max(Math.min(start.valueAsNumber || 0, audio.duration - seconds), 0);
  const volume = new GainNode(output, { gain: 0 });
  output.createMediaElementSource(audio).connect(volume).connect(output.destination);
  await Promise.all([output.resume(), audio.play()]);
  const now = output.currentTime;
  volume.gain.setValueAtTime(0, now);
  volume.gain.linearRampToValueAtTime(1, now + Math.min(FADE_IN_SECONDS, seconds / 4));
  volume.gain.setValueAtTime(1, now + seconds - Math.min(FADE_OUT_SECONDS, seconds / 2));
  volume.gain.linearRampToValueAtTime(0, now + seconds);
  setTimeout(() => {
    volume.disconnect();
    if (audio === playing) hush();
  }, seconds * 1000);
}

async function takeFolder() {
  // Made here, since a browser allows sound only after something that the user did.
  output ??= new AudioContext();
  const files = [...folder.files].filter(isSong);
  const response = files.length ? await post(panel.dataset.match, { names: pathsOf(files).join("\n") }) : null;
  const refusal = files.length ? (await refusalIn(response)) || (await refusalIn(await post(panel.dataset.start, {}))) : panel.dataset.noSound;
  showNotice(document.getElementById("music-refusal"), refusal);
  if (refusal) return void (folder.value = "");
  const matched = await response.json();
  songs = new Map(Object.entries(matched.files).map(([place, number]) => [place, files[number]]));
  report.innerHTML = matched.report;
  controls.hidden = !songs.has(called().song);
}

/** Call it after each refresh. A call that was taken back brings silence, and not the one before. */
export function playCall() {
  const { call } = called();
  if (!panel || call === lastCall) return;
  const [[round, number], [lastRound, lastNumber]] = [call, lastCall].map((each) => (each ?? "").split("/").map(Number));
  lastCall = call;
  if (call && (round === lastRound ? number > lastNumber : number === 1)) return play();
  hush();
  controls.hidden = !songs.has(called().song);
}

if (panel) {
  folder.addEventListener("change", takeFolder);
  document.getElementById("replay").addEventListener("click", play);
  document.getElementById("hush").addEventListener("click", hush);
  for (const box of [start, length]) {
    box.value = localStorage.getItem(box.id) ?? box.value;
    box.addEventListener("change", () => localStorage.setItem(box.id, box.value));
  }
}
