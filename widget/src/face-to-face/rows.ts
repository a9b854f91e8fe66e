/**
 * Finds which row of a card each word of a reply is about. An amount alone won't do, since a total or another
 * row may equal it. Nor will a name alone, since "checking" is also said of what isn't its balance. So a row
 * needs both, and where two rows fit, neither is marked.
 */

import type { Reply } from "../wire";

/** `card` counts the reply's cards, and then its confirmation. */
export interface Place {
  card: number;
  row: number;
}

interface Row extends Place {
  cells: string[][];
  /** Its last cell is the point of it, as in a list or a read-back, and no amount need be said. */
  isDetail: boolean;
}

/** From one word up to, and not including, another. */
type Span = [number, number];

const FIGURE = /^[$€£]\d|\d%$|^\d{5,}$/;
const FILLERS = new Set("a an and at by ending for from in is of on or the to you your".split(" "));
/** "From your checking": how far a detail's label may stand before its value. */
const LABEL_REACH = 2;

export const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean);
const plain = (word: string) => word.toLowerCase().replace(/^[^\p{L}\d$€£]+|[^\p{L}\d%]+$/gu, "");

/** One for each of the reply's words. */
export function placesOf(reply: Pick<Reply, "text" | "cards" | "confirmation">): (Place | null)[] {
  const written = wordsOf(reply.text);
  const words = written.map(plain);
  const rows = rowsOf(reply);
  const clauses = spansOf(written, endsClause);
  const sentences = spansOf(written, endsSentence);
  const mentions = words.flatMap((_, at) => {
    const [clause, sentence] = [clauses[at], sentences[at]] as [Span, Span];
    return byFigure(words, at, [clause, sentence], rows) ?? byValue(words, at, clause, rows) ?? [];
  });

  const places: (Place | null)[] = words.map(() => null);
  for (const { row, span } of mentions) places.fill({ card: row.card, row: row.row }, ...span);
  return places;
}

function rowsOf({ cards, confirmation }: Pick<Reply, "cards" | "confirmation">): Row[] {
  const tables = cards.map((card) => {
    if (card.type === "chart")
      return { rows: card.bars.map((bar) => [bar.label, bar.text]), isDetail: false };
    if (card.type !== "table") return { rows: [], isDetail: false };
    return { rows: card.rows, isDetail: !card.columns.some((column) => column.numeric) };
  });
  tables.push({ rows: Object.entries(confirmation?.details ?? {}), isDetail: true });
  return tables.flatMap(({ rows, isDetail }, card) =>
    rows.map((cells, row) => ({ card, row, isDetail, cells: cells.map((cell) => wordsOf(cell).map(plain)) })),
  );
}

const endsSentence = (word: string) => /[.!?]["’”)]?$/.test(word);
const endsClause = (word: string, next: string) =>
  endsSentence(word) || next === "and" || (/[,;:]$/.test(word) && !/^\d{4}\W?$/.test(next));

/** For each word, the span that it lies in. */
function spansOf(words: string[], ends: (word: string, next: string) => boolean): Span[] {
  let span: Span = [0, words.length];
  return words.map((word, at) => {
    const own = span;
    if (ends(word, words[at + 1] ?? "")) {
      own[1] = at + 1;
      span = [at + 1, words.length];
    }
    return own;
  });
}

/** An amount, with its row's name in the same clause, or failing any name there, in the same sentence. */
function byFigure(words: string[], at: number, scopes: [Span, Span], rows: Row[]) {
  const figure = words[at] ?? "";
  if (!FIGURE.test(figure)) return null;
  const previous = words.findLastIndex((word, other) => other < at && FIGURE.test(word));
  const next = words.findIndex((word, other) => other > at && FIGURE.test(word));

  for (const [start, end] of scopes) {
    const [from, to] = [Math.max(start, previous + 1), next < 0 ? end : Math.min(end, next)];
    const names = words.slice(from, to).filter((word) => word && !FIGURE.test(word) && !FILLERS.has(word));
    const named = best(rows, (row) => names.filter((name) => row.cells.flat().includes(name)).length);
    if (!named.length) continue;
    const [row, rival] = named.filter((each) => each.cells.flat().includes(figure));
    // What stands between two amounts may be the earlier one's name.
    return row && !rival ? { row, span: [previous >= start ? at : from, to] as Span } : null;
  }
  return null;
}

/** A detail's whole value, or its first word straight after its label. */
function byValue(words: string[], at: number, [start, end]: Span, rows: Row[]) {
  const reach = Math.max(start, at - LABEL_REACH);
  const labelAt = ({ cells }: Row) => {
    const found = cells.length > 1 ? words.slice(reach, at).lastIndexOf(cells[0]?.at(-1) ?? "") : -1;
    return found < 0 ? at : reach + found;
  };
  const [row, rival] = best(rows, (each) => {
    const value = each.cells.at(-1) ?? [];
    if (!each.isDetail || value[0] !== words[at] || (value.length === 1 && FILLERS.has(words[at] ?? "")))
      return 0;
    const whole = value.every((word, nth) => word === words[at + nth]) ? value.length : 0;
    return whole + Number(labelAt(each) < at && !FILLERS.has(words[at] ?? ""));
  });
  if (!row || rival) return null;
  const next = words.findIndex(
    (word, other) => other >= at + (row.cells.at(-1)?.length ?? 0) && FIGURE.test(word),
  );
  return { row, span: [labelAt(row), next < 0 ? end : Math.min(end, next)] as Span };
}

/** Those with the highest score, if it is above nothing. */
function best(rows: Row[], score: (row: Row) => number): Row[] {
  const scores = rows.map(score);
  const top = Math.max(1, ...scores);
  return rows.filter((_, at) => scores[at] === top);
}
