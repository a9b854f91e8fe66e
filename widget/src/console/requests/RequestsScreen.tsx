import { ClipboardCheck, Search } from "lucide-react";
import { type FormEvent, useState } from "react";
import { Button } from "../../look/Button";
import type { TicketPage } from "../../wire";
import { Failure } from "../Failure";
import { Pager } from "../records/Pager";
import { Empty, Screen } from "../Screen";
import { usePolled } from "../usePolled";
import { counted } from "../wording";
import { RequestCard } from "./RequestCard";
import { RequestScreen } from "./RequestScreen";

const PAUSE_MS = 5_000;

/** As a customer might read it out: "r 123 4567". */
function referenceIn(text: string): string | undefined {
  const digits = text.replace(/[\s\p{Pd}]/gu, "").match(/^R?(\d{7})$/i)?.[1];
  return digits && `R-${digits}`;
}

/** The open service requests, or the one that `wanted` names. The list keeps its page meanwhile. */
export function RequestsScreen({ wanted = "" }: { wanted?: string }) {
  const [trail, setTrail] = useState<string[]>([]);
  const reference = referenceIn(wanted);
  return reference ? (
    <RequestScreen key={reference} reference={reference} />
  ) : (
    <OpenRequests key={trail.length} trail={trail} onMove={setTrail} />
  );
}

function OpenRequests({ trail, onMove }: { trail: string[]; onMove(trail: string[]): void }) {
  const after = trail.at(-1);
  const { value: page, failure } = usePolled<TicketPage>(
    `/requests${after ? `?after=${after}` : ""}`,
    PAUSE_MS,
  );
  const paged = page && page.due > page.tickets.length ? ` This page has ${page.tickets.length}.` : "";
  const about = page ? `${counted(page.due, "open request")}, the oldest first.${paged}` : "Loading…";
  return (
    <Screen title="Requests" about={about}>
      <Finder />
      <Failure text={failure} />
      {page?.tickets.map((ticket) => (
        <RequestCard key={ticket.id} ticket={ticket}>
          <a className="button" href={`#requests/${ticket.reference}`}>
            Deal with {ticket.reference}
          </a>
        </RequestCard>
      ))}
      {page?.tickets.length === 0 && (
        <Empty
          icon={ClipboardCheck}
          text={page.due ? "No newer request is open." : "Service requests that customers make appear here."}
        />
      )}
      <Pager
        oldestFirst
        trail={trail}
        next={page?.more ? page.tickets.at(-1)?.reference : undefined}
        onMove={onMove}
      />
    </Screen>
  );
}

function Finder() {
  const [failure, setFailure] = useState<string | null>(null);

  function find(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const reference = referenceIn(String(new FormData(event.currentTarget).get("reference")));
    if (reference) location.hash = `requests/${reference}`;
    else setFailure("A reference has seven digits, as in R-1234567.");
  }

  return (
    <form className="card filters request" aria-label="Find a request" onSubmit={find}>
      <div className="field wide">
        <label htmlFor="reference">Reference of any request, open or closed</label>
        <input id="reference" name="reference" type="search" autoComplete="off" maxLength={40} required />
      </div>
      <Button type="submit" icon={Search}>
        Find
      </Button>
      <Failure text={failure} />
    </form>
  );
}
