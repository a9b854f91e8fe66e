import { X } from "lucide-react";
import { type KeyboardEvent, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { OpenPage, Tabs, type Visit } from "../components/Pages";
import { Volume } from "../components/VoiceControls";
import { IconButton } from "../look/Button";
import { Spotlight } from "./Spotlight";

/** What stands beside the banker, or below her: the matter in hand, or one of the chat's pages. */
export function Aside(visit: Visit) {
  const { conversation, page, onPage } = visit;
  const asked = conversation.entries.findLast((entry) => entry.kind === "customer")?.key;

  // The answer to a spoken question must not come up behind a page.
  const makeWay = useEffectEvent(() => page !== "Chat" && onPage(null));
  // biome-ignore lint/correctness/useExhaustiveDependencies: each of these has something to show
  useEffect(() => void makeWay(), [asked, conversation.confirmation?.id]);

  return page ? <Sheet {...visit} /> : <Spotlight {...visit} />;
}

function Sheet(visit: Visit) {
  const { conversation, speaker, page, onPage } = visit;
  const sheet = useRef<HTMLDivElement>(null);
  const isSettings = page === "Settings";

  // It lies before the button that opens it, so the focus is taken there and brought back.
  // biome-ignore lint/correctness/useExhaustiveDependencies: each has a button of its own
  useLayoutEffect(() => {
    const element = sheet.current;
    const opener = element?.parentElement?.querySelector<HTMLElement>(".dock [aria-expanded=true]:focus");
    if (!element || !opener) return;
    element.focus({ preventScroll: true });
    return () => {
      if (element.matches(":focus-within")) opener.focus({ preventScroll: true });
    };
  }, [isSettings]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    onPage(null);
  }

  const title = isSettings ? "Settings" : "Messages";
  return (
    // biome-ignore lint/a11y/useSemanticElements: it is no form's fields
    <div ref={sheet} className="sheet" role="group" aria-label={title} tabIndex={-1} onKeyDown={onKeyDown}>
      <div className="sheet-heading">
        {conversation.signedIn && !isSettings ? <Tabs {...visit} /> : <h3 className="page-title">{title}</h3>}
        <IconButton icon={X} label={`Close ${title.toLowerCase()}`} onClick={() => onPage(null)} />
      </div>
      <OpenPage {...visit}>
        <div className="setting" hidden={speaker.volumeLocked}>
          <span aria-hidden>Volume</span>
          <div className="loudness">
            <Volume {...visit} />
          </div>
        </div>
      </OpenPage>
    </div>
  );
}
