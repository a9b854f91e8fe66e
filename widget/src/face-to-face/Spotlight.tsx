import { useEffect, useState } from "react";
import { MessageView } from "../components/MessageView";
import type { Visit } from "../components/Pages";
import { Prompts } from "../components/Prompts";
import { useFollowing } from "../components/useFollowing";
import { type Entry, PLAIN_REPLY } from "../conversation/entries";
import { onShow } from "../conversation/onShow";
import { Cards } from "../look/Cards";
import { Citations } from "../look/Citations";
import { useSaid } from "./useSaid";

/** A reply's voice normally starts well within this. */
const VOICE_WAIT_MS = 2_000;

/** The matter in hand: its cards, what the banker is waiting for, and any words that no caption carried. */
export function Spotlight(visit: Visit) {
  const { appearance, conversation, dialogue, call } = visit;
  const { entries, draft, confirmation } = conversation;
  const latest = entries.findLast((entry) => entry.kind === "reply");
  const shown = onShow(entries);
  const said = useSaid(call.narration, latest?.reply ?? null);
  const unheard = useUnheard(visit, latest);
  const scroller = useFollowing(latest?.key, ".messages, .staff, .customer");

  // What a person writes stays until it is answered, and a note until the banker's next words but one.
  const lastSaid = entries.findLastIndex((entry) => entry.kind === "customer" && !entry.unsent);
  const replyBefore = entries.findLastIndex((entry) => entry.kind === "reply" && entry !== latest);
  const written = entries.flatMap((entry, at): Entry | [] => {
    if (entry.kind === "customer") return entry.failure ? entry : [];
    if (entry.kind === "note") return at >= lastSaid && at > replyBefore ? entry : [];
    const isWanted = entry.reply.staff_name ? at > lastSaid || entry === latest : entry === latest && unheard;
    return isWanted
      ? { ...entry, reply: { ...entry.reply, cards: [], citations: [], heard_text: null } }
      : [];
  });
  if (draft && !call.voiced) {
    written.push({ kind: "reply", key: draft.replyId, reply: { ...PLAIN_REPLY, text: draft.text } });
  }

  useEffect(() => {
    // Not past a confirmation, whose buttons must stay where the finger is going.
    if (!said || confirmation) return;
    const [box, row] = [scroller.current, scroller.current?.querySelector("[data-said]")];
    if (!box || !row) return;
    const [within, at] = [box.getBoundingClientRect(), row.getBoundingClientRect()];
    const margin = Math.min(at.height, (within.height - at.height) / 2);
    box.scrollBy(0, Math.min(at.top - margin - within.top, Math.max(0, at.bottom + margin - within.bottom)));
  }, [said, confirmation, scroller]);

  const isOfConfirmation = said && said.card === latest?.reply.cards.length;
  const suggestions = visit.signInRequested ? [] : conversation.suggestions;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={scroller} className="spotlight" aria-label="On screen now" tabIndex={0}>
      <div className="messages">
        {written.map((entry) => (
          <MessageView
            key={entry.key}
            entry={entry}
            bankerName={appearance.banker_name}
            onRetry={dialogue.deliver}
          />
        ))}
        {shown && (
          <div key={`cards of ${shown.id}`} className="exhibit">
            <Cards cards={shown.cards} said={shown.id === latest?.key ? said : null} />
            <Citations citations={shown.citations} />
          </div>
        )}
        <Prompts
          {...visit}
          conversation={{ ...conversation, suggestions }}
          saidDetail={isOfConfirmation ? said.row : undefined}
        />
      </div>
    </section>
  );
}

/** Whether a reply wasn't spoken to its end: the voice is off, blocked or stopped, or it never came. */
function useUnheard({ call, conversation }: Visit, entry: (Entry & { kind: "reply" }) | undefined): boolean {
  const { voiced, speaking, narration } = call;
  const [missed, setMissed] = useState<string | null>(null);
  const key = entry?.key ?? null;
  const mayYetCome = voiced && !entry?.restored && !entry?.reply.heard_text;
  const heardOut = narration.spoken().finishedId === key;
  // Someone who has cut in has moved on.
  const busy = speaking || conversation.turn !== "listening" || conversation.heard !== null;

  useEffect(() => {
    if (heardOut || busy) return;
    const timer = setTimeout(setMissed, mayYetCome ? VOICE_WAIT_MS : 0, key);
    return () => clearTimeout(timer);
  }, [key, heardOut, busy, mayYetCome]);

  return !heardOut && !speaking && (!voiced || missed === key);
}
