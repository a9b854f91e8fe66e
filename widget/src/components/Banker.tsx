import { ArrowLeft, Settings2, Square } from "lucide-react";
import { type Ref, useEffect, useImperativeHandle, useState } from "react";
import type { Speaker } from "../audio/speaker";
import { downloadTranscript } from "../conversation/download";
import { useConversation } from "../conversation/useConversation";
import type { Commands, Host } from "../host";
import { Button, IconButton } from "../look/Button";
import { SIGNED_OUT } from "../session/tabs";
import type { Started } from "../session/useSession";
import { paced } from "../settings/pace";
import type { ChangeSettings, SettingValues } from "../settings/useSettings";
import { useCall } from "../stream/useCall";
import { Announcer } from "./Announcer";
import { ChatPanel } from "./ChatPanel";
import { Composer } from "./Composer";
import { Header } from "./Header";
import { History } from "./History";
import { Notices } from "./Notices";
import { Overview } from "./Overview";
import { Settings } from "./Settings";
import { Stage } from "./Stage";
import { useUnread } from "./useUnread";
import { VoiceControls } from "./VoiceControls";

const TABS = ["Chat", "Overview", "History"] as const;
type Page = (typeof TABS)[number] | "Settings";

interface Props extends Started {
  ref: Ref<Commands>;
  host: Host;
  open: boolean;
  inUse: boolean;
  speaker: Speaker;
  settings: SettingValues;
  reducedMotion: boolean;
  onChangeSettings: ChangeSettings;
}

/** One session's widget. */
export function Banker(props: Props) {
  const { ref, host, open, inUse, speaker, settings, appearance, session, onChangeSettings } = props;
  const { conversation, dialogue } = useConversation(host, session, props.farewell);
  const { signedIn, handOff, entries, turn } = conversation;
  const call = useCall({ host, session, dialogue, conversation, speaker, settings, open, inUse });
  const [chosenPage, setPage] = useState<Page>("Chat");
  const [signInRequested, setSignInRequested] = useState(false);

  const page = signedIn || chosenPage === "Settings" ? chosenPage : "Chat";
  const sending = entries.some((entry) => entry.kind === "customer" && entry.unsent && !entry.failure);
  const thinking = sending || turn === "thinking";
  const resting = call.hearing ? "listening" : "idle";
  const activity = call.speaking ? "speaking" : thinking ? "thinking" : resting;

  // biome-ignore lint/correctness/useExhaustiveDependencies: signing in or out starts afresh
  useEffect(() => {
    setPage("Chat");
    setSignInRequested(false);
  }, [signedIn, conversation.earlierIds]);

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
    setPage("Chat");
    setSignInRequested(false);
    return dialogue.send(text);
  }

  function signIn(askedAt: number) {
    return session.signedOnAt > askedAt
      ? dialogue.catchUp()
      : dialogue.signInThroughSite({ unprompted: true });
  }

  useImperativeHandle(ref, () => ({ send, signIn }));

  return (
    <div className="banker-layout" data-page={page} data-transport={call.transport}>
      <Header appearance={appearance} onClose={host.inline ? undefined : host.close}>
        {!signedIn && conversation.expects !== "sign_in" && !signInRequested && (
          <Button
            className="chip"
            onClick={() => {
              setPage("Chat");
              setSignInRequested(true);
            }}
          >
            Sign in
          </Button>
        )}
        <IconButton
          icon={Settings2}
          label="Settings"
          aria-expanded={page === "Settings"}
          onClick={() => setPage(page === "Settings" ? "Chat" : "Settings")}
        />
      </Header>
      <div className="presence">
        {open && (
          <Stage
            {...props}
            conversation={conversation}
            narration={call.narration}
            video={call.video}
            activity={activity}
            deaf={call.microphone.open && !call.hearing}
          />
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
        {signedIn && page !== "Settings" && (
          <nav className="tabs" aria-label={appearance.name}>
            {TABS.map((tab) => (
              <button key={tab} type="button" aria-current={tab === page} onClick={() => setPage(tab)}>
                {tab}
              </button>
            ))}
            <Button look="quiet" onClick={() => host.tabs.end(SIGNED_OUT)}>
              Sign out
            </Button>
          </nav>
        )}
        <div className="chat" hidden={page !== "Chat"}>
          <ChatPanel
            appearance={appearance}
            conversation={conversation}
            dialogue={dialogue}
            open={open}
            thinking={thinking}
            signInRequested={signInRequested}
            onSend={send}
          />
        </div>
        {page !== "Chat" && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
          <section key={page + conversation.id} className="page" aria-label={page} tabIndex={0}>
            {page === "Overview" && (
              <Overview session={session} conversation={conversation} locale={appearance.locale} />
            )}
            {page === "History" && <History session={session} appearance={appearance} />}
            {page === "Settings" && (
              <>
                <div className="page-heading">
                  <IconButton icon={ArrowLeft} label="Back to chat" onClick={() => setPage("Chat")} />
                  <h3 className="page-title">Settings</h3>
                </div>
                <Settings
                  settings={settings}
                  onChange={onChangeSettings}
                  onDownload={async () =>
                    downloadTranscript((await session.transcript()).messages, appearance)
                  }
                  onEnd={() => host.tabs.end("That conversation has ended. This is a new one.")}
                />
              </>
            )}
          </section>
        )}
        <Notices conversation={conversation} call={call} onExtend={dialogue.extend} />
        <div className="controls" hidden={page === "Settings" && !call.microphone.wanted}>
          <Composer
            text={conversation.composed}
            codeIsDue={conversation.expects === "one_time_code"}
            onChange={dialogue.compose}
            recipient={handOff?.staff_name ?? appearance.banker_name}
            onSend={send}
          />
          <VoiceControls
            speaker={speaker}
            hearing={call.hearing}
            microphone={call.microphone}
            settings={settings}
            onChange={onChangeSettings}
          />
        </div>
      </div>
      <Announcer
        entries={entries}
        bankerName={appearance.banker_name}
        narration={call.narration}
        voiced={call.voiced}
        voiceComing={turn === "speaking"}
        microphoneOpen={call.microphone.open}
      />
    </div>
  );
}
