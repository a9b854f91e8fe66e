import { citedPlace } from "../look/Citations";
import { webAddress } from "../look/Link";
import { saveAs } from "../saveAs";
import type { Appearance, Card, Message } from "../wire";

function cardLines(card: Card): string[] {
  if (card.type === "notice") return [`${card.title}: ${card.text}`];
  if (card.type === "link") return [[card.title, webAddress(card.url)].filter(Boolean).join(": ")];
  if (card.type === "files") return [card.title, ...card.files.map((file) => `${file.label} | ${file.name}`)];
  if (card.type === "chart") return [card.title, ...card.bars.map((bar) => `${bar.label} | ${bar.text}`)];
  return [
    card.title,
    ...[card.columns.map((column) => column.label), ...card.rows].map((row) => row.join(" | ")),
  ];
}

export function transcriptText(messages: Message[], appearance: Appearance): string {
  const time = new Intl.DateTimeFormat(appearance.locale, { dateStyle: "medium", timeStyle: "short" });
  const paragraphs = messages.map(({ role, text, timestamp, reply }) => {
    const staff = reply?.staff_name ?? "Bank staff";
    const speaker = { user: "You", assistant: `${appearance.banker_name} (AI)`, staff }[role];
    const lines = [
      ...text.split(/\r\n|[\n\r\u2028\u2029]/),
      ...(reply?.cards.flatMap(cardLines) ?? []),
      ...new Set(reply?.citations.map((citation) => `Source: ${citedPlace(citation)}`)),
    ];
    // Indented, so that no message can pass for another speaker's heading.
    return [`${speaker}, ${time.format(new Date(timestamp))}`, ...lines].join("\n    ");
  });
  return `${[`Conversation with ${appearance.name}`, ...paragraphs].join("\n\n")}\n`;
}

/** Saves the stored, redacted transcript as a text file. */
export function downloadTranscript(messages: Message[], appearance: Appearance): void {
  const day = (messages[0]?.timestamp ?? new Date().toISOString()).slice(0, 10);
  const text = new Blob([transcriptText(messages, appearance)], { type: "text/plain;charset=utf-8" });
  saveAs(`conversation-${day}.txt`, text);
}
