import { ChartColumn, Table2 } from "lucide-react";
import { useState } from "react";
import { Button } from "../../look/Button";
import { Grid } from "../Grid";
import { ceiling } from "./scale";

export interface Point {
  label: string;
  /** One for each series. Null where nothing was measured. */
  values: (number | null)[];
}

interface Props {
  title: string;
  /** Days stand in columns, and names lie in rows. */
  by: "Day" | "Intent" | "Task";
  series: string[];
  points: Point[];
  format(value: number): string;
  /** Whether each series includes the one before it, as a 95th percentile does the median. */
  nested?: boolean;
  /** The top of the scale, where that is fixed. */
  top?: number;
}

/** Stacked bars, and the same numbers as a table. */
export function Chart({ title, by, series, points, format, nested, top }: Props) {
  const [asTable, setAsTable] = useState(false);
  const parts = ({ values }: Point) =>
    values.map((value, at) => (value ?? 0) - ((nested && values[at - 1]) || 0));
  const total = (point: Point) => parts(point).reduce((sum, part) => sum + part, 0);
  const highest = Math.max(0, ...points.map(total));
  const scale = top ?? (by === "Day" ? ceiling(highest) : highest);
  const shown = (value: number | null) => (value === null ? "–" : format(value));

  const bar = (point: Point) => (
    <span
      key={point.label}
      className="stacked"
      title={[point.label, ...series.map((name, at) => `${name}: ${shown(point.values[at] ?? null)}`)].join(
        "\n",
      )}
    >
      {parts(point).map((part, at) => (
        <span key={series[at]} className={`series-${at}`} style={{ flexBasis: `${(part / scale) * 100}%` }} />
      ))}
    </span>
  );

  return (
    <section className="card figure" aria-label={title}>
      <div className="card-heading">
        <h2>{title}</h2>
        <Button look="quiet" icon={asTable ? ChartColumn : Table2} onClick={() => setAsTable(!asTable)}>
          {asTable ? "Show chart" : "Show table"}
          <span className="unseen">: {title}</span>
        </Button>
      </div>
      {asTable ? (
        <Grid label={title} columns={[by, ...series]}>
          {points.map(({ label, values }) => (
            <tr key={label}>
              <td>{label}</td>
              {values.map((value, at) => (
                <td key={series[at]}>{shown(value)}</td>
              ))}
            </tr>
          ))}
        </Grid>
      ) : highest === 0 ? (
        <p className="placeholder">Nothing in this period.</p>
      ) : (
        <div className="chart" role="img" aria-label={`Bar chart of ${title}. The table has its numbers.`}>
          <div className="legend">
            {series.map((name, at) => (
              <span key={name}>
                <span className={`swatch series-${at}`} /> {name}
              </span>
            ))}
          </div>
          {by === "Day" ? (
            <div className="by-day">
              <div className="axis">
                {[1, 0.5, 0].map((share) => (
                  <span key={share}>{format(scale * share)}</span>
                ))}
              </div>
              <div className="plot">{points.map(bar)}</div>
              <div className="spread days">
                <span>{points[0]?.label}</span>
                <span>{points.at(-1)?.label}</span>
              </div>
            </div>
          ) : (
            points.map((point) => (
              <div key={point.label} className="by-name">
                <span>{point.label}</span>
                {bar(point)}
                <span className="numeric">{format(total(point))}</span>
              </div>
            ))
          )}
        </div>
      )}
    </section>
  );
}
