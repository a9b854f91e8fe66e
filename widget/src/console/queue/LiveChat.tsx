import { Hand, SendHorizontal, ShieldAlert, ShieldCheck, Undo2, UserRoundX } from "lucide-react";
import { useEffect, useRef } from "react";
import { useFollowing } from "../../components/useFollowing";
import { MAX_TEXT_CHARS } from "../../conversation/dialogue";
import { Banner } from "../../look/Banner";
import { Button } from "../../look/Button";
import { useAction } from "../../look/useAction";
import { retried } from "../../session/http";
import type { ContactRequest, ConversationDetail, QueueEntry } from "../../wire";
import { ActionButton } from "../ActionButton";
import { Failure } from "../Failure";
import { Messages } from "../Messages";
import { useStaff } from "../staff";
import { usePolled } from "../usePolled";
import { CONTACT_KINDS, counted, nameOf, REASONS } from "../wording";
import { Account } from "./Account";
import { AddCallBack } from "./AddCallBack";
import { type Draft, hasDraft, useDraft } from "./drafts";

const CHAT_PAUSE_MS = 1_000;
const ABSENCES = {
  here: null,
  away: "The customer isn’t connected just now. They will see what you write if they come back.",
  left: "The customer has left, and can’t be written to any more.",
};

interface Props {
  entry: QueueEntry;
  /** The conversation's open call back and written reply. */
  requests: ContactRequest[];
  onChange(): Promise<void>;
}

export function LiveChat({ entry, requests, onChange }: Props) {
  const staff = useStaff();
  const { value, refresh } = usePolled<ConversationDetail>(
    `/conversations/${entry.conversation_id}`,
    CHAT_PAUSE_MS,
  );
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const absence = ABSENCES[entry.customer];
  const mayWrite = entry.mine && entry.customer !== "left";

  async function act(verb: string, body?: unknown) {
    await staff.call("POST", `/hand-offs/${entry.id}/${verb}`, body);
    await Promise.all([refresh(), onChange()]);
  }

  async function handBack() {
    const last = value?.messages.at(-1);
    const doubts = [
      value?.messages.findLast(({ role }) => role !== "assistant")?.role === "user" &&
        "You haven’t answered the customer’s last message.",
      hasDraft(entry.conversation_id) && "What you were writing hasn’t been sent.",
    ].filter(Boolean);
    if (doubts.length && !confirm(`${doubts.join(" ")} Hand back all the same?`)) return;
    await act("hand-back", { seen: last?.id ?? 0 }).finally(refresh);
  }

  return (
    <>
      <div className="spread chat-heading">
        <div>
          <h2 ref={heading} tabIndex={-1}>
            {nameOf(entry)}
          </h2>
          <p className="tags">
            <span className={`tag ${entry.reason === "scam" ? "danger" : ""}`}>{REASONS[entry.reason]}</span>
            <span className={`tag ${entry.signed_in ? "success" : "warning"}`}>
              {entry.signed_in ? <ShieldCheck aria-hidden /> : <ShieldAlert aria-hidden />}
              {entry.signed_in ? "Signed in" : "Not signed in: share no account details"}
            </span>
            <Account identity={entry.identity} />
            {requests.map(({ id, kind }) => (
              <a key={id} className="tag accent" href="#call_backs">
                {CONTACT_KINDS[kind]} due
              </a>
            ))}
          </p>
        </div>
        {mayWrite && (
          <ActionButton icon={Undo2} action={handBack}>
            Hand back to {staff.profile.banker_name}
          </ActionButton>
        )}
      </div>
      {value ? <Log {...value} /> : <p className="placeholder">Loading…</p>}
      <div className="chat-foot">
        <div role="status">{absence && <Banner icon={UserRoundX} tone="warning" text={absence} />}</div>
        {mayWrite ? (
          <Composer
            conversationId={entry.conversation_id}
            onSend={(message) => retried(() => act("messages", message))}
          />
        ) : entry.staff_name ? (
          !entry.mine && <p className="muted">{entry.staff_name} is answering.</p>
        ) : (
          <ActionButton look="primary" icon={Hand} action={() => act("claim")}>
            Take this conversation
          </ActionButton>
        )}
        {entry.mine && !requests.some(({ kind }) => kind === "call_back") && (
          <div className="more">
            <AddCallBack onAdd={(request) => act("call-back", request)} />
          </div>
        )}
      </div>
    </>
  );
}

function Log({ id, messages, earlier }: ConversationDetail) {
  const log = useFollowing(messages.findLast((message) => message.role === "staff")?.reply?.id);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div ref={log} className="log" role="log" aria-label="Transcript" tabIndex={0}>
      {earlier > 0 && <a href={`#conversations/${id}`}>Read {counted(earlier, "earlier message")}</a>}
      <Messages messages={messages} />
    </div>
  );
}

function Composer({
  conversationId,
  onSend,
}: {
  conversationId: string;
  onSend(draft: Draft): Promise<void>;
}) {
  const [draft, edit] = useDraft(conversationId);
  const { text } = draft;
  const { busy, failure, run } = useAction();
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.focus(), []);

  function send() {
    if (busy || !text.trim()) return;
    // What is typed while it is on its way stays, and so does all of it if it fails.
    run(() => onSend(draft).then(() => edit((latest) => latest.replace(text, ""))));
  }

  return (
    <>
      <div className="field">
        <textarea
          ref={field}
          aria-label="Message to the customer"
          placeholder="Write to the customer. Enter sends."
          rows={2}
          maxLength={MAX_TEXT_CHARS}
          value={text}
          onChange={(event) => edit(() => event.target.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) {
              event.preventDefault();
              send();
            }
          }}
        />
      </div>
      <Button look="primary" icon={SendHorizontal} busy={busy} onClick={send}>
        Send
      </Button>
      <Failure text={failure} />
    </>
  );
}
