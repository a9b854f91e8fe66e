import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import type { Narration } from "../audio/narration";
import type { Entry } from "../conversation/entries";
import type { Reply } from "../wire";

/** A reply's voice normally starts well within this. */
const VOICE_WAIT_MS = 2_000;
const KEPT_MS = 20_000;
/** For someone who reads braille, or follows their screen reader better than the banker. */
const HOW_TO_READ = "To have replies read by your screen reader, turn the voice off.";

interface Props {
  entries: Entry[];
  bankerName: string;
  narration: Narration;
  /** Replies are being spoken aloud. */
  voiced: boolean;
  /** The volume is down to nothing, so nobody hears them. */
  muted: boolean;
  /** The gateway is still making or sending speech. */
  voiceComing: boolean;
  microphoneOpen: boolean;
}

/** What came with a reply, which neither its words nor the focus tell of. */
function onScreen({ cards, confirmation, expects }: Reply): string {
  const shown = cards.map((card) => card.title);
  if (confirmation) shown.push("the details to check, and their buttons");
  if (expects === "sign_in" || expects === "single_sign_on") shown.push("the sign-in form");
  return shown.length ? `On screen: ${shown.join(", ")}.` : "";
}

/** Gives a screen reader whatever is new and the banker's voice hasn't said: once, and never over that voice. */
export function Announcer(props: Props) {
  const { entries, bankerName, narration, voiced, muted, voiceComing, microphoneOpen } = props;
  const { speaking, finishedId } = useSyncExternalStore(narration.subscribe, narration.spoken);
  const announced = useRef(new Set<string>());
  const heard = useRef(new Set<string>());
  const explained = useRef(false);
  const [said, setSaid] = useState<{ key: string; text: string }[]>([]);

  useEffect(() => {
    if (finishedId && !muted) heard.current.add(finishedId);
    const news = entries.filter(
      (entry) => entry.kind !== "customer" && !entry.restored && !announced.current.has(entry.key),
    );
    const latest = news.at(-1);
    if (!latest || speaking || (voiced && voiceComing)) return;
    const lastAsked = entries.findLastIndex((entry) => entry.kind === "customer");

    function wording(entry: Entry): string {
      if (entry.kind !== "reply") return entry.text;
      const { reply } = entry;
      const wasHeard = heard.current.has(entry.key);
      // Someone who has answered a reply, or cut in on it, has moved on.
      if ((wasHeard || reply.heard_text) && entries.indexOf(entry) < lastAsked) return "";
      if (!wasHeard) return `${reply.staff_name ?? bankerName}: ${reply.text} ${onScreen(reply)}`;
      // Said into an open microphone, it would become the next turn.
      if (microphoneOpen) return "";
      const hint = explained.current ? "" : HOW_TO_READ;
      explained.current = true;
      return `${onScreen(reply)} ${hint}`;
    }

    const mayYetBeSpoken = voiced && latest.kind === "reply" && latest.key !== finishedId;
    const timer = setTimeout(
      () => {
        for (const entry of news) announced.current.add(entry.key);
        setSaid(news.map((entry) => ({ key: entry.key, text: wording(entry).trim() })));
      },
      mayYetBeSpoken ? VOICE_WAIT_MS : 0,
    );
    return () => clearTimeout(timer);
  }, [entries, bankerName, speaking, finishedId, voiced, muted, voiceComing, microphoneOpen]);

  // Or someone reading through the page would meet the message twice.
  useEffect(() => {
    const timer = said.length ? setTimeout(() => setSaid([]), KEPT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [said]);

  return (
    <div className="unseen announcer" aria-live="polite" aria-relevant="additions">
      {said
        .filter(({ key, text }) => text && entries.some((entry) => entry.key === key))
        .map(({ key, text }) => (
          <p key={key}>{text}</p>
        ))}
    </div>
  );
}
