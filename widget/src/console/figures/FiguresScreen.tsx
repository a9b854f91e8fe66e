import { useCallback, useState } from "react";
import { Loaded } from "../../look/Loaded";
import type { DayFigures, Figures } from "../../wire";
import { Screen } from "../Screen";
import { useStaff } from "../staff";
import { named } from "../wording";
import { Chart, type Point } from "./Chart";

const PERIODS = [7, 30, 90];
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

const whole = (value: number) => value.toLocaleString();
const percent = (share: number) => `${Math.round(share * 100)}%`;
const milliseconds = (ms: number) => `${whole(ms)} ms`;
const dollars = (amount: number) => `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;

export function FiguresScreen() {
  const staff = useStaff();
  const [days, setDays] = useState(30);
  const load = useCallback(() => staff.call<Figures>("GET", `/figures?days=${days}`), [staff, days]);
  const period = (
    <select aria-label="Period" value={days} onChange={(event) => setDays(Number(event.target.value))}>
      {PERIODS.map((length) => (
        <option key={length} value={length}>
          Last {length} days
        </option>
      ))}
    </select>
  );
  return (
    <Screen
      title="Figures"
      about={`By day, in the bank’s time zone (${staff.profile.time_zone}).`}
      tools={period}
    >
      <Loaded load={load}>{(figures) => <Board {...figures} />}</Loaded>
    </Screen>
  );
}

function Board({ days, gap_median_ms, intents, tasks }: Figures) {
  const sum = (of: (day: DayFigures) => number) => days.reduce((total, day) => total + of(day), 0);
  const byDay = (of: (day: DayFigures) => Point["values"]) =>
    days.map((day) => ({ label: DAY.format(new Date(day.day)), values: of(day) }));
  const alone = (day: DayFigures) => day.conversations - day.needed_a_person;
  const conversations = sum((day) => day.conversations);
  const headlines = {
    Conversations: whole(conversations),
    "Finished without a person": conversations ? percent(sum(alone) / conversations) : "–",
    "Median answer gap": gap_median_ms === null ? "–" : milliseconds(gap_median_ms),
    "Model cost": dollars(sum((day) => Number(day.cost_usd))),
  };

  return (
    <>
      <dl className="headlines">
        {Object.entries(headlines).map(([name, value]) => (
          <div key={name} className="card">
            <dt className="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div className="columns charts">
        <Chart
          title="Conversations"
          by="Day"
          series={["Without a person", "Needed a person"]}
          points={byDay((day) => [alone(day), day.needed_a_person])}
          format={whole}
        />
        <Chart
          title="Finished without a person"
          by="Day"
          series={["Share of conversations"]}
          points={byDay((day) => [day.conversations ? alone(day) / day.conversations : null])}
          format={percent}
          top={1}
        />
        <Chart
          title="Top intents"
          by="Intent"
          series={["Conversations"]}
          points={intents.map(({ intent, conversations }) => ({
            label: named(intent),
            values: [conversations],
          }))}
          format={whole}
        />
        <Chart
          title="Tasks"
          by="Task"
          series={["Completed", "Abandoned", "Failed"]}
          points={tasks.map(({ task, completed, abandoned, failed }) => ({
            label: named(task),
            values: [completed, abandoned, failed],
          }))}
          format={whole}
        />
        <Chart
          title="Answer gap of spoken turns"
          by="Day"
          series={["Median", "95th percentile"]}
          points={byDay((day) => [day.gap_median_ms, day.gap_p95_ms])}
          format={milliseconds}
          nested
        />
        <Chart
          title="Model cost"
          by="Day"
          series={["US dollars"]}
          points={byDay((day) => [Number(day.cost_usd)])}
          format={dollars}
        />
      </div>
    </>
  );
}
