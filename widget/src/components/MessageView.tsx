import { RotateCw, UserRound } from "lucide-react";
import { memo } from "react";
import type { Entry } from "../conversation/state";
import { Button } from "../look/Button";
import { Cards } from "../look/Cards";
import { Citations } from "../look/Citations";

interface Props {
  entry: Entry;
  bankerName: string;
  onRetry?: (key: string) => void;
}

/** One entry of a conversation. Whatever it holds is only ever text. */
export const MessageView = memo(function MessageView({ entry, bankerName, onRetry }: Props) {
  if (entry.kind === "note") return <p className="note">{entry.text}</p>;
  if (entry.kind === "customer") {
    return (
      <div className="message customer">
        <p className="bubble">
          <span className="unseen">You: </span>
          {entry.text}
        </p>
        {entry.delivery === "failed" && (
          <Button look="quiet" icon={RotateCw} onClick={() => onRetry?.(entry.key)}>
            Send again
          </Button>
        )}
      </div>
    );
  }
  const { text, cards, citations, staff_name } = entry.reply;
  return (
    <div className={`message ${staff_name ? "staff" : "banker"}`}>
      {staff_name && (
        <p className="byline">
          <UserRound aria-hidden /> {staff_name} · a person at the bank
        </p>
      )}
      <p className="bubble">
        {!staff_name && <span className="unseen">{bankerName}: </span>}
        {text}
      </p>
      <Cards cards={cards} />
      <Citations citations={citations} />
    </div>
  );
});
