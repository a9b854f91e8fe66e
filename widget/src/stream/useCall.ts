import { useEffect, useEffectEvent, useMemo, useState, useSyncExternalStore } from "react";
import { Narration } from "../audio/narration";
import { declarePlayback, type Speaker } from "../audio/speaker";
import { useMicrophone } from "../audio/useMicrophone";
import { useVoiceDelay } from "../audio/useVoiceDelay";
import type { Dialogue } from "../conversation/dialogue";
import type { Conversation } from "../conversation/state";
import type { Host } from "../host";
import type { Session } from "../session/session";
import type { SettingValues } from "../settings/useSettings";
import { VideoFace } from "../video/video-face";
import type { Preferences, ServerEvent } from "../wire";
import { useWebRTC } from "./useWebRTC";

/** The stream's other errors end it, and reconnecting or a new session deals with them. */
const WORTH_TELLING = ["voice_busy", "voice_unavailable", "rate_limited", "turn_failed", "microphone_failed"];

const UNSTREAMED_PAUSE_MS = 3_000;

interface Options {
  host: Host;
  session: Session;
  dialogue: Dialogue;
  conversation: Conversation;
  speaker: Speaker;
  settings: SettingValues;
  open: boolean;
  /** False while the customer uses another tab. */
  inUse: boolean;
}

export type Call = ReturnType<typeof useCall>;

/** The spoken side of a conversation: microphone, stream and the banker's voice, as the settings say. */
export function useCall({ host, session, dialogue, conversation, speaker, settings, open, inUse }: Options) {
  const handedOff = conversation.handOff !== null;
  const { talk, voice, volume, gainDb, moreTime, speechRate, confirmByButton } = settings;
  const [narration] = useState(() => new Narration());
  const video = useMemo(() => new VideoFace(session, speaker, narration), [session, speaker, narration]);
  const [trouble, setTrouble] = useState<string | null>(null);
  const microphone = useMicrophone(settings.microphoneId, talk !== "hands_free");
  const blocked = useSyncExternalStore(speaker.subscribe, speaker.isBlocked);
  const speaking = useSyncExternalStore(narration.subscribe, () => narration.spoken().speaking);
  const audio = voice && open && inUse && !blocked;
  const voiceDelayMs = useVoiceDelay(speaking || conversation.heard !== null, microphone.wanted);

  const preferences = useMemo<Preferences>(
    () => ({
      audio,
      listening: talk === "hands_free" ? "hands_free" : "push_to_talk",
      more_time: moreTime,
      speech_rate: Number(speechRate),
      volume: speaker.volumeLocked ? null : volume,
      gain_db: gainDb,
      confirm_by_button: confirmByButton,
      voice_delay_ms: voiceDelayMs,
    }),
    [audio, talk, moreTime, speechRate, speaker, volume, gainDb, confirmByButton, voiceDelayMs],
  );

  function onEvent(event: ServerEvent) {
    dialogue.handle(event);
    video.handle(event);
    if (event.type === "speech") setTrouble(null);
    if (event.type === "error" && event.code === "replaced") microphone.release();
    if (event.type === "error" && WORTH_TELLING.includes(event.code)) {
      setTrouble(event.message);
      host.emit("banker-error", { code: event.code, message: event.message });
    }
  }

  const { line, transport, reconnecting } = useWebRTC({
    session,
    speaker,
    narration,
    open,
    handedOff,
    webSocketOnly: host.webSocketOnly,
    preferences,
    microphone,
    onEvent,
  });

  useEffect(() => video.follow(line), [video, line]);
  useEffect(() => speaker.setVolume(volume), [speaker, volume]);
  useEffect(() => {
    dialogue.voice = preferences;
  }, [dialogue, preferences]);
  useEffect(() => {
    if (!audio) narration.stop();
  }, [audio, narration]);
  useEffect(() => {
    if (!transport) dialogue.lineLost();
  }, [transport, dialogue]);
  // Where no stream gets through, a person's messages are fetched.
  useEffect(() => {
    if (transport || !handedOff) return;
    let fetching = false;
    const timer = setInterval(async () => {
      if (fetching) return;
      fetching = true;
      await dialogue.catchUp();
      fetching = false;
    }, UNSTREAMED_PAUSE_MS);
    return () => clearInterval(timer);
  }, [transport, handedOff, dialogue]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a change in any of these lets go of it
  useEffect(() => microphone.release, [open, talk, conversation.earlierIds, microphone.release]);
  useEffect(() => {
    if (!inUse) microphone.release();
  }, [inUse, microphone.release]);
  useEffect(
    () => (audio && !microphone.claimed ? declarePlayback() : undefined),
    [audio, microphone.claimed],
  );

  // Ctrl is what stops a screen reader, and it types nothing.
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => event.key === "Control" && narration.stop());
  useEffect(() => {
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, []);

  return {
    narration,
    video,
    microphone,
    transport,
    reconnecting,
    speaking,
    hearing: microphone.open && transport !== null,
    voiced: audio && transport !== null,
    soundBlocked: voice && blocked,
    unlockSound: () => speaker.unlock(),
    trouble,
    dismissTrouble: () => setTrouble(null),
  };
}
