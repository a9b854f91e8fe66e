import { ArrowLeft } from "lucide-react";
import { useCallback } from "react";
import { Loaded } from "../../look/Loaded";
import type { ConversationDetail } from "../../wire";
import { Messages } from "../Messages";
import { Screen } from "../Screen";
import { useStaff } from "../staff";
import { customerName, named, REASONS } from "../wording";

export function ConversationScreen({ id }: { id: string }) {
  const staff = useStaff();
  const load = useCallback(() => staff.call<ConversationDetail>("GET", `/conversations/${id}`), [staff, id]);
  const back = (
    <a className="button" href="#conversations">
      <ArrowLeft aria-hidden /> All conversations
    </a>
  );
  return (
    <Screen
      title="Conversation"
      about="Each reply shows its intent, bank calls, sources and timings."
      tools={back}
    >
      <Loaded load={load}>
        {({ messages, customer, started_at, session_id, hand_offs }) => (
          <div className="columns with-aside">
            <section className="card" aria-labelledby="transcript">
              <h2 id="transcript">Transcript</h2>
              <Messages messages={messages} traced />
            </section>
            <section className="card" aria-labelledby="facts">
              <h2 id="facts">{customerName(customer)}</h2>
              <dl className="facts">
                <dt>Began</dt>
                <dd>{staff.when(started_at)}</dd>
                <dt>Id</dt>
                <dd>
                  <code>{id}</code>
                </dd>
                {hand_offs.length > 0 && <dt>Hand-offs</dt>}
                {hand_offs.map(({ created_at, reason, staff_name, outcome }) => (
                  <dd key={created_at}>
                    {[REASONS[reason], staff_name, named(outcome ?? "open")].filter(Boolean).join(" · ")}
                  </dd>
                ))}
              </dl>
              {staff.isAdmin && <a href={`#audit/${session_id}`}>This session in the audit log</a>}
            </section>
          </div>
        )}
      </Loaded>
    </Screen>
  );
}
