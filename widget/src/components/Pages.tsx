import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import type { Speaker } from "../audio/speaker";
import { downloadTranscript } from "../conversation/download";
import type { Host } from "../host";
import { Button, IconButton } from "../look/Button";
import type { Session } from "../session/session";
import { SIGNED_OUT } from "../session/tabs";
import type { ChangeSettings, SettingValues } from "../settings/useSettings";
import type { Call } from "../stream/useCall";
import { ChatPanel } from "./ChatPanel";
import { History } from "./History";
import { Overview } from "./Overview";
import type { PromptsProps } from "./Prompts";
import { Settings } from "./Settings";

const TABS = ["Chat", "Overview", "History"] as const;
export type Page = (typeof TABS)[number] | "Settings";

/** One session, as both the chat and the face-to-face view are given it. */
export interface Visit extends PromptsProps {
  host: Host;
  session: Session;
  call: Call;
  speaker: Speaker;
  settings: SettingValues;
  thinking: boolean;
  /** Null for the view's own first page: the log in the chat, and face to face the latest card. */
  page: Page | null;
  onPage(page: Page | null): void;
  onChangeSettings: ChangeSettings;
}

/** The chat's pages, under their tabs. */
export function Pages(visit: Visit) {
  const { conversation, page, onPage } = visit;
  return (
    <>
      {conversation.signedIn && page !== "Settings" && (
        <Tabs {...visit}>
          <Button look="quiet" onClick={() => visit.host.tabs.end(SIGNED_OUT)}>
            Sign out
          </Button>
        </Tabs>
      )}
      <OpenPage {...visit}>
        <div className="page-heading">
          <IconButton icon={ArrowLeft} label="Back to chat" onClick={() => onPage(null)} />
          <h3 className="page-title">Settings</h3>
        </div>
      </OpenPage>
    </>
  );
}

export function Tabs({ appearance, page, onPage, children }: Visit & { children?: ReactNode }) {
  return (
    <nav className="tabs" aria-label={appearance.name}>
      {TABS.map((tab) => (
        <button key={tab} type="button" aria-current={tab === (page ?? "Chat")} onClick={() => onPage(tab)}>
          {tab}
        </button>
      ))}
      {children}
    </nav>
  );
}

/** `children` go above the settings. */
export function OpenPage({ children, ...visit }: Visit & { children: ReactNode }) {
  const { host, session, appearance, conversation, settings, onChangeSettings } = visit;
  const page = visit.page ?? "Chat";
  return (
    <>
      <div className="chat" hidden={page !== "Chat"}>
        <ChatPanel {...visit} />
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
              {children}
              <Settings
                settings={settings}
                onChange={onChangeSettings}
                onDownload={async () => downloadTranscript((await session.transcript()).messages, appearance)}
                onEnd={() => host.tabs.end("That conversation has ended. This is a new one.")}
              />
            </>
          )}
        </section>
      )}
    </>
  );
}
