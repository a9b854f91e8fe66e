import { ShieldCheck, TriangleAlert, UserRound } from "lucide-react";
import { Fragment, type ReactNode, useId } from "react";
import { Banner } from "../../look/Banner";
import type { TicketDetail } from "../../wire";
import { useStaff } from "../staff";
import { age, customerName, named } from "../wording";

const UNVERIFIED =
  "Not signed in. Anyone could have written this, so check who they are before you act on an account.";

/** What was asked for, and how far the asker can be trusted. `children` is what can be done about it. */
export function RequestCard({ ticket, children }: { ticket: TicketDetail; children?: ReactNode }) {
  const { reference, title, details, said, created_at, conversation_id, has_transcript } = ticket;
  const staff = useStaff();
  const heading = useId();
  return (
    <article className="card request" aria-labelledby={heading}>
      <div className="spread">
        <h2 id={heading}>
          {title} <span className="reference">{reference}</span>{" "}
          {ticket.status !== "open" && <span className="tag">{named(ticket.status)}</span>}
        </h2>
        <time className="fine" dateTime={created_at}>
          {staff.when(created_at)} · {age(created_at)}
        </time>
      </div>
      <Asker {...ticket} />
      <dl className="particulars">
        {Object.entries(details).map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
        {said && (
          <>
            <dt>In their words</dt>
            <dd className="own-words">{said}</dd>
          </>
        )}
      </dl>
      <div className="spread">
        {has_transcript ? (
          <a href={`#conversations/${conversation_id}`}>
            Read the conversation<span className="unseen"> of {reference}</span>
          </a>
        ) : (
          <p className="fine">Its conversation isn’t stored.</p>
        )}
        {children}
      </div>
    </article>
  );
}

function Asker({ assurance, customer, conversation_id }: TicketDetail) {
  if (assurance === "visitor") return <Banner icon={TriangleAlert} tone="warning" text={UNVERIFIED} />;
  return (
    <p className="tags">
      <span className="tag">
        <UserRound aria-hidden /> {customerName(customer, conversation_id)}
      </span>
      {assurance === "verified" ? (
        <span className="tag success">
          <ShieldCheck aria-hidden /> Verified by a one-time code or a recent sign-on
        </span>
      ) : (
        <span className="tag">Signed in, with no further check</span>
      )}
    </p>
  );
}
