/** What the voice is doing at a point of a reply, apart from shaping the lips. */
import { keyframe, smoothstep } from "./curves";
import { POSES } from "./poses";
import type { PlayingSpeech } from "./situation";

export interface Prosody {
  /** Rises to an accent's strength on its vowel. */
  beat: number;
  /** Whether this sentence is a question, or the one that is about to start. */
  asking: boolean;
  /** Rises to 1 over a question's last words. */
  rise: number;
  /** How many phrases have ended. */
  phrases: number;
}

const SENTENCE_END = /[.!?]["”)]?$/;
const PHRASE_END = /[,:;.!?]["”)]?$/;
/** A sentence's opening is spoken before its end has arrived. */
const QUESTION_WORD = /^(wh|how|[cw]ould|shall|should|can|may|do|did|is|are|have)/i;
const EYE_CONTACT_LEAD_MS = 350;

export function prosodyOf({ words, positionMs }: PlayingSpeech): Prosody {
  const { keys, duration_ms, lead_ms } = POSES.beat;
  const prosody = { beat: 0, asking: false, rise: 0, phrases: 0 };
  let opening: (typeof words)[number] | null = null;
  for (const word of words) {
    opening ??= word;
    // During an upgrade, a gateway of the previous release sends no accents.
    for (const { after_ms, strength } of word.accents ?? []) {
      const progress = (positionMs + lead_ms - word.start_ms - after_ms) / duration_ms;
      prosody.beat = Math.max(prosody.beat, strength * keyframe(keys, progress));
    }
    if (word.end_ms <= positionMs && PHRASE_END.test(word.text)) prosody.phrases++;
    const ends = SENTENCE_END.test(word.text);
    const asks = ends ? word.text.includes("?") : word === words.at(-1) && QUESTION_WORD.test(opening.text);
    const isOver = word !== words.at(-1) && positionMs > word.end_ms;
    if (asks && !isOver && positionMs > opening.start_ms - EYE_CONTACT_LEAD_MS) {
      prosody.asking = true;
      if (ends) prosody.rise ||= smoothstep(-POSES.question.rise_ms, -200, positionMs - word.end_ms);
    }
    if (ends) opening = null;
  }
  return prosody;
}
