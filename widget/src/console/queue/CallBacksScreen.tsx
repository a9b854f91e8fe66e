import { Check, Hand, Mail, Phone, PhoneMissed, Undo2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { ContactRequest, Queue, QueueEntry } from "../../wire";
import { ActionButton } from "../ActionButton";
import { Empty, Screen } from "../Screen";
import { useStaff } from "../staff";
import { type Polled, usePolled } from "../usePolled";
import { age, CONTACT_KINDS, nameOf } from "../wording";
import { Account } from "./Account";

const DONE_PAUSE_MS = 10_000;

type Step = "take" | "put-back" | "no-answer" | "done" | "reopen";

export function CallBacksScreen({ queue: { value: queue, refresh } }: { queue: Polled<Queue> }) {
  const staff = useStaff();
  const done = usePolled<ContactRequest[]>("/contact-requests/done", DONE_PAUSE_MS);
  const [touched, setTouched] = useState<string>();
  const requests = queue?.contact_requests ?? [];
  const unshown = (queue?.contact_requests_due ?? 0) - requests.length;

  const card = (request: ContactRequest) => (
    <Card
      key={request.id}
      request={request}
      chat={queue?.hand_offs.find((entry) => entry.conversation_id === request.conversation_id)}
      isTouched={request.id === touched}
      advance={async (step) => {
        await staff.call("POST", `/contact-requests/${request.id}/${step}`);
        setTouched(request.id);
        await Promise.all([refresh(), done.refresh()]);
      }}
    />
  );
  return (
    <Screen
      title="Call backs"
      about="And written replies, the oldest first. Take one, so that no colleague answers it too."
    >
      <section className="call-backs" aria-label="To get back to">
        {requests.map(card)}
      </section>
      {unshown > 0 && <p className="nothing">{unshown} more will appear as these are done.</p>}
      {queue && !requests.length && <Empty icon={Phone} text="No call backs or written replies are due." />}
      {Boolean(done.value?.length) && (
        <section className="call-backs" aria-labelledby="done">
          <h2 id="done">Done in the last day</h2>
          {done.value?.map(card)}
        </section>
      )}
    </Screen>
  );
}

interface CardProps {
  request: ContactRequest;
  chat?: QueueEntry;
  isTouched: boolean;
  advance(step: Step): Promise<void>;
}

function Card({ request, chat, isTouched, advance }: CardProps) {
  const { kind, contact, note, on_file, created_at, tried_at, closed_at, staff_name, mine } = request;
  const card = useRef<HTMLDivElement>(null);
  // Each step takes away the button that had the focus.
  // biome-ignore lint/correctness/useExhaustiveDependencies: `mine` changes the buttons
  useEffect(() => {
    if (isTouched && document.activeElement === document.body) card.current?.focus({ preventScroll: true });
  }, [isTouched, mine]);

  const button = (step: Step, label: string, icon?: typeof Check) => (
    <ActionButton key={step} look={icon ? "plain" : "quiet"} icon={icon} action={() => advance(step)}>
      {label}
      <span className="unseen">: {contact}</span>
    </ActionButton>
  );
  return (
    <div ref={card} tabIndex={-1} className={`card ticket ${mine ? "mine" : ""}`}>
      <p className="spread">
        <span className="tag">
          {kind === "call_back" ? <Phone aria-hidden /> : <Mail aria-hidden />}
          {CONTACT_KINDS[kind]}
        </span>
        <span className="fine">{age(created_at)}</span>
      </p>
      <strong>{contact}</strong>
      <p className="fine">{on_file ? "From the bank’s records" : "Given in the chat, and not verified"}</p>
      <p className="tags">
        {nameOf(request)} <Account identity={request.identity} />
      </p>
      {note && <p className="own-words">{note}</p>}
      {tried_at && <p className="fine">Called {age(tried_at)}, with no answer</p>}
      <a href={`#conversations/${request.conversation_id}`}>Read the conversation</a>
      {chat && (
        <a href={`#queue/${chat.id}`}>
          {chat.staff_name ? `In a chat with ${chat.staff_name} now` : "Also waiting in the queue"}
        </a>
      )}
      <div className="tools">
        {closed_at ? (
          <>
            {button("reopen", "Reopen", Undo2)}
            <span className="fine">
              Done by {staff_name} {age(closed_at)}
            </span>
          </>
        ) : mine ? (
          [
            button("put-back", "Put back"),
            kind === "call_back" && button("no-answer", "No answer", PhoneMissed),
            button("done", "Done", Check),
          ]
        ) : staff_name ? (
          <p className="muted">{staff_name} has taken this.</p>
        ) : (
          button("take", "Take", Hand)
        )}
      </div>
    </div>
  );
}
