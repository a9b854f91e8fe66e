import { Coffee, Inbox, MessageSquareText } from "lucide-react";
import { useState } from "react";
import { Button } from "../../look/Button";
import type { ContactRequest, Queue, QueueEntry } from "../../wire";
import { Empty, Screen } from "../Screen";
import { useStaff } from "../staff";
import type { Polled } from "../usePolled";
import { age, CONTACT_KINDS, counted, nameOf, REASONS } from "../wording";
import { LiveChat } from "./LiveChat";

interface Props {
  queue: Polled<Queue>;
  openId?: string;
  onDuty(): void;
}

export function QueueScreen({ queue: { value: queue, refresh }, openId, onDuty }: Props) {
  const entries = queue?.hand_offs ?? [];
  const left = queue?.left ?? [];
  const open = [...entries, ...left].find((entry) => entry.id === openId);
  const [lastOpen, setLastOpen] = useState(open);
  if (open && open !== lastOpen) setLastOpen(open);
  const requestsOf = ({ conversation_id }: QueueEntry) =>
    queue?.contact_requests.filter((request) => request.conversation_id === conversation_id) ?? [];
  const groups = {
    Yours: entries.filter((entry) => entry.mine),
    "Just ended": left,
    Waiting: entries.filter((entry) => !entry.staff_name),
    "With colleagues": entries.filter((entry) => entry.staff_name && !entry.mine),
  };
  const about = queue?.colleagues.length
    ? `On duty: ${queue.colleagues.join(", ")}.`
    : "Nobody is on duty, so customers are offered a call back or a written reply.";

  return (
    <Screen title="Queue" about={queue ? about : "Loading…"}>
      <div className="desk">
        <div className="stack waiting-list">
          {Object.entries(groups).map(
            ([title, members]) =>
              (members.length > 0 || title === "Waiting") && (
                <section key={title} aria-label={title}>
                  <h2>{title}</h2>
                  {members.map((entry) => (
                    <Ticket key={entry.id} entry={entry} open={entry === open} requests={requestsOf(entry)} />
                  ))}
                  {!members.length && <p className="nothing">Nobody is waiting.</p>}
                </section>
              ),
          )}
        </div>
        <section className="card chat" aria-label="Conversation">
          {open ? (
            <LiveChat key={open.id} entry={open} requests={requestsOf(open)} onChange={refresh} />
          ) : queue && !queue.on_duty && !entries.length ? (
            <Empty icon={Coffee} text="You’re off duty. Go on duty to let customers reach you.">
              <Button look="primary" onClick={onDuty}>
                Go on duty
              </Button>
            </Empty>
          ) : (
            <div className="placeholder" role="status">
              {entries.length ? <MessageSquareText aria-hidden /> : <Inbox aria-hidden />}
              {openId &&
                queue &&
                (lastOpen?.id === openId ? <Ended entry={lastOpen} /> : <p>That hand-off has ended.</p>)}
              <p>
                {entries.length
                  ? "Choose a conversation to read it."
                  : "Customers who need a person appear here."}
              </p>
            </div>
          )}
        </section>
      </div>
    </Screen>
  );
}

function Ended({ entry }: { entry: QueueEntry }) {
  const { banker_name } = useStaff().profile;
  let news = "is no longer waiting";
  if (entry.customer === "left") news = "has left";
  else if (entry.mine) news = `is back with ${banker_name}`;
  else if (entry.staff_name) news = `is no longer with ${entry.staff_name}`;
  return (
    <p>
      {nameOf(entry)} {news}. <a href={`#conversations/${entry.conversation_id}`}>Read the conversation</a>
    </p>
  );
}

function standingOf({ customer, mine, staff_name }: QueueEntry) {
  if (customer === "left") return "The customer has left";
  if (staff_name && !mine) return `With ${staff_name}`;
  return customer === "away" && "Not connected";
}

function Ticket({ entry, open, requests }: { entry: QueueEntry; open: boolean; requests: ContactRequest[] }) {
  const { reason, topic, last_words, unanswered } = entry;
  const isDue = entry.mine && (entry.customer === "left" ? unanswered > 0 : entry.awaits_reply);
  const facts = [
    entry.signed_in ? "Signed in" : "Not signed in",
    standingOf(entry),
    ...requests.map(({ kind }) => `${CONTACT_KINDS[kind]} due`),
  ];
  return (
    <a className="card ticket" href={`#queue/${entry.id}`} aria-current={open || undefined}>
      <span className="spread">
        <strong>{nameOf(entry)}</strong>
        <span className="fine">{age(entry.created_at)}</span>
      </span>
      <span className="words">{topic}</span>
      {unanswered > 0 && last_words !== topic && <span className="words latest fine">{last_words}</span>}
      <span className="tags">
        {isDue && (
          <span className="tag due">
            {unanswered ? counted(unanswered, "unanswered message") : "Awaits your reply"}
          </span>
        )}
        {reason !== "asked" && (
          <span className={`tag ${reason === "scam" ? "danger" : ""}`}>{REASONS[reason]}</span>
        )}
        <span className="fine">{facts.filter(Boolean).join(" · ")}</span>
      </span>
    </a>
  );
}
