import { ArrowLeft, Check } from "lucide-react";
import { type FormEvent, useEffect, useRef } from "react";
import { Button } from "../../look/Button";
import { useAction } from "../../look/useAction";
import type { TicketDetail } from "../../wire";
import { Failure } from "../Failure";
import { useDraft } from "../queue/drafts";
import { Screen } from "../Screen";
import { useStaff } from "../staff";
import { usePolled } from "../usePolled";
import { RequestCard } from "./RequestCard";

const PAUSE_MS = 2_000;
const LONGEST_NOTE = 500;

/** It keeps asking, so whoever is working on a request learns that it was withdrawn or closed. */
export function RequestScreen({ reference }: { reference: string }) {
  const staff = useStaff();
  const { value: ticket, failure, refresh } = usePolled<TicketDetail>(`/requests/${reference}`, PAUSE_MS);
  const [{ text: note }, editNote] = useDraft(reference);
  const closing = useAction();
  // The draft outlasts a closing whose answer was lost.
  const isOwnNote = ticket?.note && ticket.closed_by === staff.profile.name;

  function close(event: FormEvent) {
    event.preventDefault();
    closing.run(async () => {
      await staff.call("POST", `/requests/${reference}/close`, { note }).finally(refresh);
      editNote(() => "");
    });
  }

  const back = (
    <a className="button" href="#requests">
      <ArrowLeft aria-hidden /> Back to the list
    </a>
  );
  return (
    <Screen
      title={`Request ${reference}`}
      about="Closing a request changes no account: do what it asks in the bank’s own systems."
      tools={back}
    >
      <Failure text={failure} />
      {ticket && <RequestCard ticket={ticket} />}
      {ticket?.status === "open" && (
        <form className="card request" aria-label="Close the request" onSubmit={close}>
          <div className="field">
            <label htmlFor="note">Note for the customer (optional)</label>
            <textarea
              id="note"
              aria-describedby="note-hint"
              rows={3}
              value={note}
              onChange={(event) => editNote(() => event.target.value)}
            />
            <p id="note-hint" className="fine">
              {staff.profile.banker_name} tells the customer this note when they ask about the request.{" "}
              {ticket.assurance === "visitor" &&
                "A visitor hears it only in the same conversation, so contact them yourself. "}
              Card and account numbers, codes and passwords are masked.{" "}
              <span className={note.length > LONGEST_NOTE ? "failure" : undefined}>
                {note.length} of at most {LONGEST_NOTE} characters.
              </span>
            </p>
          </div>
          <Failure text={closing.failure} />
          <div className="tools">
            <Button type="submit" look="primary" icon={Check} busy={closing.busy}>
              Close the request
            </Button>
          </div>
        </form>
      )}
      {ticket?.closed_at && (
        <Outcome {...ticket} closed_at={ticket.closed_at} unsent={isOwnNote ? "" : note.trim()} />
      )}
    </Screen>
  );
}

/** It takes the focus from the form that it replaces. */
function Outcome({
  status,
  closed_at,
  closed_by,
  note,
  unsent,
}: TicketDetail & { closed_at: string; unsent: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section className="card request" aria-labelledby="outcome">
      <h2 id="outcome" ref={heading} tabIndex={-1}>
        {status === "closed" ? `Closed by ${closed_by}` : "Withdrawn by the customer"}
      </h2>
      <dl className="particulars">
        <dt>When</dt>
        <dd>{useStaff().when(closed_at)}</dd>
        {note && (
          <>
            <dt>Note for the customer</dt>
            <dd>{note}</dd>
          </>
        )}
        {unsent && (
          <>
            <dt className="failure">Your note wasn’t sent</dt>
            <dd>{unsent}</dd>
          </>
        )}
      </dl>
    </section>
  );
}
