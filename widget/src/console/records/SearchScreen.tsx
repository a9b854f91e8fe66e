import { Download, Search, SearchX } from "lucide-react";
import { type FormEvent, useCallback, useState } from "react";
import { Button } from "../../look/Button";
import { Loaded } from "../../look/Loaded";
import type { ConversationPage, ConversationSummary } from "../../wire";
import { ActionButton } from "../ActionButton";
import { Grid } from "../Grid";
import { Empty, Screen } from "../Screen";
import { useStaff } from "../staff";
import { customerName, named } from "../wording";
import { Pager } from "./Pager";

/** Without it, a browser takes years of six digits. */
const LAST_DAY = "9999-12-31";

type Bookmark = Pick<ConversationSummary, "id" | "started_at">;

export function SearchScreen() {
  const staff = useStaff();
  const [search, setSearch] = useState({});
  const [trail, setTrail] = useState<Bookmark[]>([]);
  const load = useCallback(
    () => staff.call<ConversationPage>("POST", "/conversations/search", { ...search, after: trail.at(-1) }),
    [staff, search, trail],
  );

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    setSearch(Object.fromEntries([...new FormData(event.currentTarget)].filter(([, value]) => value)));
    setTrail([]);
  }

  const exporter = staff.isAdmin && (
    <ActionButton
      icon={Download}
      action={() => staff.download("/conversations/export", "conversations.csv", search)}
    >
      Export CSV
    </ActionButton>
  );
  return (
    <Screen
      title="Conversations"
      about="Transcripts are redacted, and what you read is audited."
      tools={exporter}
    >
      <form className="card filters" aria-label="Search" onSubmit={submit}>
        <div className="field wide">
          <label htmlFor="text">Words, a name, a number or an id</label>
          <input id="text" name="text" type="search" maxLength={200} />
        </div>
        <div className="field">
          <label htmlFor="first_day">From</label>
          <input id="first_day" name="first_day" type="date" max={LAST_DAY} />
        </div>
        <div className="field">
          <label htmlFor="last_day">To</label>
          <input id="last_day" name="last_day" type="date" max={LAST_DAY} />
        </div>
        <label className="duty">
          <input className="switch" name="handed_off" type="checkbox" value="true" />
          Needed a person
        </label>
        <Button type="submit" look="primary" icon={Search}>
          Search
        </Button>
      </form>
      <div className="card">
        <Loaded load={load}>
          {({ conversations, more }) =>
            conversations.length ? (
              <>
                <Grid label="Conversations" columns={["First words", "Who", "About", "Turns", "Began"]}>
                  {conversations.map((conversation) => (
                    <Row key={conversation.id} {...conversation} />
                  ))}
                </Grid>
                <Pager<Bookmark>
                  trail={trail}
                  next={more ? conversations.at(-1) : undefined}
                  onMove={setTrail}
                />
              </>
            ) : (
              <Empty icon={SearchX} text="No conversation fits." />
            )
          }
        </Loaded>
      </div>
    </Screen>
  );
}

function Row({ id, first_words, customer, intents, handed_off, turns, started_at }: ConversationSummary) {
  return (
    <tr>
      <td>
        <a href={`#conversations/${id}`}>{first_words || "No words"}</a>
      </td>
      <td className="short">{customerName(customer, id)}</td>
      <td>
        <span className="tags">
          {intents
            .filter((intent) => intent !== "human")
            .map((intent) => (
              <span key={intent} className="tag">
                {named(intent)}
              </span>
            ))}
          {handed_off && <span className="tag warning">Needed a person</span>}
        </span>
      </td>
      <td>{turns}</td>
      <td className="short">{useStaff().when(started_at)}</td>
    </tr>
  );
}
