import { useEffect, useState, useSyncExternalStore } from "react";
import type { Narration } from "../audio/narration";

/** The last words stay up long enough to be read. */
const LINGER_MS = 3_000;
const SENTENCE_END = /[.!?]["’”]?$/;

interface Props {
  narration: Narration;
  /** Who the voice is speaking for. */
  speaker: string;
  /** The customer's words, as they are recognised. */
  heard: string | null;
  /** Shown while nobody is talking. */
  resting: string;
}

/** Both speakers, word by word. Hidden from screen readers, which get each message whole. */
export function Captions({ narration, speaker, heard, resting }: Props) {
  const { words } = useSyncExternalStore(narration.subscribe, narration.spoken);
  const sentenceStart =
    words.findLastIndex((word, at) => at < words.length - 1 && SENTENCE_END.test(word)) + 1;
  const who = heard ? "You" : speaker;
  const text = heard ?? words.slice(sentenceStart).join(" ");
  const [last, setLast] = useState<{ who: string; text: string } | null>(null);

  useEffect(() => {
    if (text) return setLast({ who, text });
    const timer = setTimeout(() => setLast(null), LINGER_MS);
    return () => clearTimeout(timer);
  }, [who, text]);

  const shown = text ? { who, text } : last;
  return (
    <div className="captions" aria-hidden>
      <p className="who">{shown?.who ?? speaker}</p>
      <div className="window">
        <p className={shown ? "caption" : "resting"}>{shown?.text ?? resting}</p>
      </div>
    </div>
  );
}
