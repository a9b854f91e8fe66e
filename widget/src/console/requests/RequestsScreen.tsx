import { ClipboardCheck, Search } from "lucide-react";
import { type FormEvent, useCallback, useState } from "react";
import { Button } from "../../look/Button";
import { Loaded } from "../../look/Loaded";
import type { TicketPage } from "../../wire";
import { Failure } from "../Failure";
import { Pager } from "../records/Pager";
import { Empty, Screen } from "../Screen";
import { useStaff } from "../staff";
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

interface Query {
  text: string;
  ended: boolean;
}

/** The open service requests, those that fit a search, or the one that `wanted` names. A list keeps its page meanwhile. */
export function RequestsScreen({ wanted = "" }: { wanted?: string }) {
  const [trail, setTrail] = useState<string[]>([]);
  const [search, setSearch] = useState<Query | null>(null);
  const reference = referenceIn(wanted);
  if (reference) return <RequestScreen key={reference} reference={reference} />;

  function find(search: Query | null) {
    setSearch(search);
    setTrail([]);
  }
  return (
    <List key={JSON.stringify([trail, search])} {...{ search, trail }} onMove={setTrail} onFind={find} />
  );
}

interface ListProps {
  search: Query | null;
  trail: string[];
  onMove(trail: string[]): void;
  onFind(search: Query | null): void;
}

function List({ search, trail, onMove, onFind }: ListProps) {
  const staff = useStaff();
  const after = trail.at(-1);
  const { value: page, failure } = usePolled<TicketPage>(
    `/requests${after && !search ? `?after=${after}` : ""}`,
    PAUSE_MS,
  );
  const load = useCallback(
    () => staff.call<TicketPage>("POST", "/requests/search", { ...search, after }),
    [staff, search, after],
  );
  const paged = page && page.due > page.tickets.length ? ` This page has ${page.tickets.length}.` : "";
  const about = page ? `${counted(page.due, "open request")}, the oldest first.${paged}` : "Loading…";

  const cards = ({ tickets, more }: TicketPage, nothing: string) => (
    <>
      {tickets.map((ticket) => (
        <RequestCard key={ticket.id} ticket={ticket}>
          <a className="button" href={`#requests/${ticket.reference}`}>
            {ticket.status === "open" ? "Deal with" : "See"} {ticket.reference}
          </a>
        </RequestCard>
      ))}
      {!tickets.length && <Empty icon={ClipboardCheck} text={nothing} />}
      <Pager
        oldestFirst={!search}
        trail={trail}
        next={more ? tickets.at(-1)?.reference : undefined}
        onMove={onMove}
      />
    </>
  );
  return (
    <Screen title="Requests" about={search ? "Those that fit, the newest first." : about}>
      <Finder search={search} onFind={onFind} />
      <Failure text={failure} />
      {search ? (
        <Loaded load={load}>{(found) => cards(found, "No request fits.")}</Loaded>
      ) : (
        page &&
        cards(
          page,
          page.due ? "No newer request is open." : "Service requests that customers make appear here.",
        )
      )}
    </Screen>
  );
}

function Finder({ search, onFind }: Pick<ListProps, "search" | "onFind">) {
  function find(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const [text, ended] = [String(form.get("text")).trim(), form.has("ended")];
    // Seven digits alone may also be a phone number.
    const reference = /^r/i.test(text) && referenceIn(text);
    if (reference) location.hash = `requests/${reference}`;
    else onFind(text || ended ? { text, ended } : null);
  }

  return (
    <form className="card filters request" aria-label="Find a request" onSubmit={find}>
      <div className="field wide">
        <label htmlFor="text">A reference, a name, a number or other words</label>
        <input
          id="text"
          name="text"
          type="search"
          autoComplete="off"
          maxLength={200}
          defaultValue={search?.text}
        />
      </div>
      <label className="duty">
        <input className="switch" name="ended" type="checkbox" defaultChecked={search?.ended} />
        No longer open
      </label>
      <Button type="submit" icon={Search}>
        Find
      </Button>
      {search && (
        <Button look="quiet" onClick={() => onFind(null)}>
          Clear
        </Button>
      )}
    </form>
  );
}
