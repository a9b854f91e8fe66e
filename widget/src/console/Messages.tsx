import { CornerDownRight, Mic, Timer, Wrench } from "lucide-react";
import { Cards } from "../look/Cards";
import { Citations } from "../look/Citations";
import type { TracedCommand, TracedMessage } from "../wire";
import { useStaff } from "./staff";
import { named } from "./wording";

/** A transcript from the bank's side. `traced` adds how each reply came about. */
export function Messages({ messages, traced }: { messages: TracedMessage[]; traced?: boolean }) {
  const staff = useStaff();
  return (
    <div className="messages">
      {messages.map((message) => {
        const { id, role, text, timestamp, reply } = message;
        const speakers = {
          user: "Customer",
          assistant: `${staff.profile.banker_name} (AI)`,
          staff: reply?.staff_name,
        };
        return (
          <div key={id} className={`message from-${role}`}>
            <p className="fine">
              <strong>{speakers[role]}</strong> · <time dateTime={timestamp}>{staff.when(timestamp)}</time>
            </p>
            <p className="bubble">{text}</p>
            {reply && <Cards cards={reply.cards} />}
            {reply && <Citations citations={reply.citations} />}
            {traced && role === "assistant" && <Trace {...message} />}
          </div>
        );
      })}
    </div>
  );
}

function explained({ name, about, source, confidence, dropped }: TracedCommand): string {
  const sure = confidence === null ? "" : `, ${Math.round(confidence * 100)}% sure`;
  return `${name}(${about.join(", ")}) from ${source}${sure}${dropped ? ", dropped" : ""}`;
}

function Trace({ reply, confidence, commands, spoken, tool_calls, timings_ms }: TracedMessage) {
  const timings = Object.entries(timings_ms).map(([stage, ms]) => `${stage} ${Math.round(ms)} ms`);
  return (
    <ul className="tags" aria-label="How this reply came about">
      <li className="tag">
        {named(reply?.intent ?? "unclear")}
        {confidence !== null && commands.length === 0 && ` · ${Math.round(confidence * 100)}% sure`}
      </li>
      {commands.map((command, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a stored turn's commands never change
        <li key={place} className="tag">
          <CornerDownRight aria-hidden /> {explained(command)}
        </li>
      ))}
      {spoken && (
        <li className="tag">
          <Mic aria-hidden /> Spoken
        </li>
      )}
      {tool_calls.map((tool) => (
        <li key={tool} className="tag accent">
          <Wrench aria-hidden /> Used the bank’s API for {named(tool).toLowerCase()}
        </li>
      ))}
      {timings.length > 0 && (
        <li className="tag">
          <Timer aria-hidden /> {timings.join(" · ")}
        </li>
      )}
    </ul>
  );
}
