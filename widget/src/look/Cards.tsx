import { ChartBarBig, CircleCheck, Info, Table2, TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Card, ChartCard, NoticeCard, TableCard } from "../wire";
import { Button } from "./Button";
import { Files } from "./Files";
import { Link } from "./Link";

const NOTICE_ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert };

/** `said` is the row that the banker is saying. */
type Marked<T> = T & { said?: number };

export function Cards({ cards, said }: { cards: Card[]; said?: { card: number; row: number } | null }) {
  return cards.map((card, index) => {
    const key = `${index} ${card.title}`;
    const row = said?.card === index ? said.row : undefined;
    if (card.type === "chart") return <Chart key={key} {...card} said={row} />;
    if (card.type === "notice") return <Notice key={key} {...card} />;
    if (card.type === "link") return <Link key={key} {...card} />;
    if (card.type === "files") return <Files key={key} {...card} />;
    return (
      <div key={key} className="card">
        <h3>{card.title}</h3>
        <Table {...card} said={row} />
      </div>
    );
  });
}

function Table({ title, columns, rows, said }: Marked<Omit<TableCard, "type">>) {
  const align = (column: number) => (columns[column]?.numeric ? "numeric" : undefined);
  return (
    // biome-ignore lint/a11y: a wide table scrolls, so the keyboard must reach it
    <div className="scroller" role="group" aria-label={title} tabIndex={0}>
      <table aria-label={title}>
        <thead>
          <tr>
            {columns.map(({ label }, column) => (
              <th key={label} scope="col" className={align(column)}>
                {label || <span className="unseen">Item</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a card never changes, and two rows may be alike
            <tr key={row} data-said={row === said || undefined}>
              {cells.map((cell, column) => (
                <td
                  key={columns[column]?.label}
                  className={align(column) ?? (cell.length < 13 ? "short" : undefined)}
                >
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Chart({ title, period, previous_period, bars, said }: Marked<ChartCard>) {
  const [asTable, setAsTable] = useState(false);
  const longest = Math.max(...bars.flatMap((bar) => [Number(bar.value), Number(bar.previous_value)]), 0.01);
  const width = (value: string | null) => ({ width: `${(Math.max(0, Number(value)) / longest) * 100}%` });
  const periods = previous_period ? [period, previous_period] : [period];
  const described = bars.map((bar) => `${bar.label} ${bar.text}`).join(", ");

  return (
    <div className="card">
      <div className="card-heading">
        <h3>{title}</h3>
        <Button look="quiet" icon={asTable ? ChartBarBig : Table2} onClick={() => setAsTable(!asTable)}>
          {asTable ? "Show chart" : "Show table"}
        </Button>
      </div>
      {asTable ? (
        <Table
          title={title}
          said={said}
          columns={[{ label: "", numeric: false }, ...periods.map((label) => ({ label, numeric: true }))]}
          rows={bars.map((bar) =>
            [bar.label, bar.text, bar.previous_text ?? "–"].slice(0, 1 + periods.length),
          )}
        />
      ) : (
        <div className="chart" role="img" aria-label={`Bar chart, ${period}: ${described}`}>
          <div className="legend">
            {periods.map((label, index) => (
              <span key={label}>
                <span className={index ? "bar previous" : "bar"} /> {label}
              </span>
            ))}
          </div>
          {bars.map((bar, row) => (
            <div key={bar.label} className="chart-row" data-said={row === said || undefined}>
              <span>{bar.label}</span>
              <span className="numeric">{bar.text}</span>
              <span className="bar" style={width(bar.value)} />
              {previous_period && <span className="bar previous" style={width(bar.previous_value)} />}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

function Notice({ title, text, tone }: NoticeCard) {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className={`card notice ${tone}`}>
      <Icon aria-hidden />
      <div>
        <h3>{title}</h3>
        <p>{text}</p>
      </div>
    </div>
  );
}
