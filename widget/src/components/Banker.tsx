import { Minimize2, Settings2, Square, Video } from "lucide-react";
import { type Ref, useEffect, useImperativeHandle, useLayoutEffect, useState } from "react";
import type { Speaker } from "../audio/speaker";
import { useConversation } from "../conversation/useConversation";
import type { Commands, Host } from "../host";
import { Button, IconButton } from "../look/Button";
import { SIGNED_OUT } from "../session/tabs";
import type { Started } from "../session/useSession";
import { paced } from "../settings/pace";
import type { ChangeSettings, SettingValues } from "../settings/useSettings";
import { useCall } from "../stream/useCall";
import { Announcer } from "./Announcer";
import { Composer } from "./Composer";
import { Header } from "./Header";
import { Notices } from "./Notices";
import { type Page, Pages, type Visit } from "./Pages";
import { Stage } from "./Stage";
import type { ViewChoice } from "./useFaceToFace";
import { useUnread } from "./useUnread";
import { VoiceControls } from "./VoiceControls";

interface Props extends Started {
  ref: Ref<Commands>;
  host: Host;
  open: boolean;
  inUse: boolean;
  speaker: Speaker;
  settings: SettingValues;
  reducedMotion: boolean;
  view: ViewChoice;
  onChangeSettings: ChangeSettings;
}

/** One session's widget. The face, the call and all that is live stay mounted when the view changes. */
export function Banker(props: Props) {
  const { ref, host, open, inUse, speaker, settings, appearance, session, view, onChangeSettings } = props;
  const large = view.shown;
  const { conversation, dialogue } = useConversation(host, session, props.farewell);
  const { signedIn, entries, turn } = conversation;
  const call = useCall({ host, session, dialogue, conversation, speaker, settings, open, inUse });
  const [chosenPage, setPage] = useState<Page | null>(null);
  const [signInRequested, setSignInRequested] = useState(false);

  const page = signedIn || chosenPage === "Settings" || chosenPage === "Chat" ? chosenPage : null;
  const sending = entries.some((entry) => entry.kind === "customer" && entry.unsent && !entry.failure);
  const thinking = sending || turn === "thinking";
  const resting = call.hearing ? "listening" : "idle";
  const activity = call.speaking ? "speaking" : thinking ? "thinking" : resting;

  // biome-ignore lint/correctness/useExhaustiveDependencies: signing in or out starts afresh
  useEffect(() => {
    setPage(null);
    setSignInRequested(false);
  }, [signedIn, conversation.earlierIds]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: each view opens on its first page
  useLayoutEffect(() => setPage(null), [large]);

  // After a sign-out or a lapse, the greeting waits until there is someone to hear it.
  const { wanted } = call.microphone;
  // biome-ignore lint/correctness/useExhaustiveDependencies: pressing Talk shows that there is
  useEffect(() => {
    if (open) dialogue.greet();
    else dialogue.leave();
  }, [dialogue, open, wanted]);

  useEffect(() => {
    dialogue.onPace = (pace) => onChangeSettings(paced(settings, pace));
  }, [dialogue, settings, onChangeSettings]);

  useUnread(host, dialogue, conversation, open);

  function send(text: string) {
    if (page !== "Chat") setPage(null);
    setSignInRequested(false);
    return dialogue.send(text);
  }

  function signIn(askedAt: number) {
    return session.signedOnAt > askedAt
      ? dialogue.catchUp()
      : dialogue.signInThroughSite({ unprompted: true });
  }

  useImperativeHandle(ref, () => ({ send, signIn }));

  const visit: Visit = {
    host,
    session,
    appearance,
    conversation,
    dialogue,
    call,
    speaker,
    settings,
    open,
    thinking,
    signInRequested,
    page,
    onPage: setPage,
    onSend: send,
    onChangeSettings,
  };

  return (
    <div
      className="banker-layout"
      data-page={page ?? (large ? "Card" : "Chat")}
      data-transport={call.transport}
    >
      <Header appearance={appearance} onClose={host.inline ? undefined : host.close}>
        {!signedIn && conversation.expects !== "sign_in" && !signInRequested && (
          <Button
            className="chip"
            onClick={() => {
              setPage(null);
              setSignInRequested(true);
            }}
          >
            Sign in
          </Button>
        )}
        {signedIn && large && (
          <Button className="chip" onClick={() => host.tabs.end(SIGNED_OUT)}>
            Sign out
          </Button>
        )}
        {!host.kiosk && (
          <IconButton
            icon={large ? Minimize2 : Video}
            label={large ? "Back to chat" : "Face to face"}
            busy={view.loading}
            onClick={() => view.choose(!large)}
          />
        )}
        {!large && (
          <IconButton
            icon={Settings2}
            label="Settings"
            aria-expanded={page === "Settings"}
            onClick={() => setPage(page === "Settings" ? null : "Settings")}
          />
        )}
      </Header>
      <div className="presence">
        {open && (
          <Stage {...visit} activity={activity} reducedMotion={props.reducedMotion} large={large !== null} />
        )}
        {call.speaking && (
          <IconButton
            className="icon-only stop"
            icon={Square}
            label="Stop speaking"
            aria-keyshortcuts="Control"
            onClick={() => call.narration.stop()}
          />
        )}
      </div>
      <div className="pages">
        {large ? <large.Aside {...visit} /> : <Pages {...visit} />}
        <Notices conversation={conversation} call={call} view={view} onExtend={dialogue.extend} />
        {large ? (
          <large.Dock {...visit} />
        ) : (
          <div className="controls" hidden={page === "Settings" && !call.microphone.wanted}>
            <Composer {...visit} />
            <VoiceControls {...visit} />
          </div>
        )}
      </div>
      {host.kiosk && large && <large.Departure {...visit} silenceSeconds={host.kiosk.silenceSeconds} />}
      <Announcer
        entries={entries}
        bankerName={appearance.banker_name}
        narration={call.narration}
        voiced={call.voiced}
        muted={settings.volume === 0 && !speaker.volumeLocked}
        voiceComing={turn === "speaking"}
        microphoneOpen={call.microphone.open}
      />
    </div>
  );
}
