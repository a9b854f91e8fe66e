import { ArrowLeft } from "lucide-react";
import { Fragment, useCallback, useState } from "react";
import { Loaded } from "../../look/Loaded";
import type { ConversationDetail, TracedMessage } from "../../wire";
import { ActionButton } from "../ActionButton";
import { Correction } from "../knowledge/Correction";
import { Messages } from "../Messages";
import { Screen } from "../Screen";
import { useStaff } from "../staff";
import { counted, customerName, named, REASONS } from "../wording";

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
        {({ messages, earlier, customer, started_at, session_id, hand_offs }) => (
          <div className="columns with-aside">
            <section className="card" aria-labelledby="transcript">
              <h2 id="transcript">Transcript</h2>
              <Transcript id={id} messages={messages} earlier={earlier} />
            </section>
            <section className="card" aria-labelledby="facts">
              <h2 id="facts">{customerName(customer, id)}</h2>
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

interface Stretch {
  messages: TracedMessage[];
  /** What the customer asked, where the stretch ends with the documents' answer or with "I don't know". */
  question?: string;
}

function upToEachAnswer(messages: TracedMessage[]): Stretch[] {
  const stretches: Stretch[] = [];
  let start = 0;
  for (const [index, { role, reply }] of messages.entries()) {
    const asked = messages[index - 1];
    const isAnswer = role === "assistant" && (reply?.intent === "question" || reply?.citations.length);
    const question = isAnswer && asked?.role === "user" ? asked.text : undefined;
    if (!question && index < messages.length - 1) continue;
    stretches.push({ messages: messages.slice(start, index + 1), question });
    start = index + 1;
  }
  return stretches;
}

function Transcript({ id, ...latest }: Pick<ConversationDetail, "id" | "messages" | "earlier">) {
  const staff = useStaff();
  const [{ messages, earlier }, setShown] = useState(latest);

  async function showEarlier() {
    const page = await staff.call<ConversationDetail>("GET", `/conversations/${id}?before=${earlier}`);
    setShown({ messages: [...page.messages, ...messages], earlier: page.earlier });
  }

  return (
    <>
      {earlier > 0 && (
        <ActionButton action={showEarlier}>Show {counted(earlier, "earlier message")}</ActionButton>
      )}
      {(staff.isAdmin ? upToEachAnswer(messages) : [{ messages }]).map(({ messages, question }: Stretch) => (
        <Fragment key={messages.at(-1)?.id ?? 0}>
          <Messages messages={messages} traced />
          {question && <Correction question={question} />}
        </Fragment>
      ))}
    </>
  );
}
