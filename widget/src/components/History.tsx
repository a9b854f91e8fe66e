import { ChevronDown, Download } from "lucide-react";
import { use, useCallback, useState } from "react";
import { downloadTranscript } from "../conversation/download";
import { entriesOf } from "../conversation/entries";
import { Button } from "../look/Button";
import { OnKiosk } from "../look/kiosk";
import { Loaded } from "../look/Loaded";
import type { Session } from "../session/session";
import type { Appearance, EarlierConversation } from "../wire";
import { MessageView } from "./MessageView";

interface Props {
  session: Session;
  appearance: Appearance;
}

/** A signed-in customer's earlier conversations: those older than `before`, or the latest. */
export function History({ before, ...props }: Props & { before?: string }) {
  const [goesOn, setGoesOn] = useState(false);
  const load = useCallback(() => props.session.conversations(before), [props.session, before]);
  return (
    <Loaded load={load}>
      {({ conversations, more }) => (
        <>
          {conversations.map((earlier) => (
            <Earlier key={earlier.id} {...props} {...earlier} />
          ))}
          {!conversations.length && <p className="placeholder">No earlier conversations yet.</p>}
          {more && !goesOn && <Button onClick={() => setGoesOn(true)}>Show older conversations</Button>}
          {goesOn && <History {...props} before={conversations.at(-1)?.id} />}
        </>
      )}
    </Loaded>
  );
}

function Earlier({ session, appearance, id, started_at, first_words }: Props & EarlierConversation) {
  const [open, setOpen] = useState(false);
  const load = useCallback(() => session.conversation(id), [session, id]);
  const onKiosk = use(OnKiosk);
  const when = new Date(started_at).toLocaleString(appearance.locale, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <details className="card earlier" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span>
          <strong>{first_words || "Conversation"}</strong>
          <time className="fine" dateTime={started_at}>
            {when}
          </time>
        </span>
        <ChevronDown aria-hidden />
      </summary>
      {open && (
        <Loaded load={load}>
          {({ messages }) => (
            <div className="messages">
              {entriesOf(messages).map((entry) => (
                <MessageView key={entry.key} entry={entry} bankerName={appearance.banker_name} />
              ))}
              {!onKiosk && (
                <Button icon={Download} onClick={() => downloadTranscript(messages, appearance)}>
                  Download transcript
                </Button>
              )}
            </div>
          )}
        </Loaded>
      )}
    </details>
  );
}
