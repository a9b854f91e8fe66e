import { PLAIN_REPLY } from "../conversation/entries";
import { MAX_ENTRIES } from "../conversation/state";
import { MessageView } from "./MessageView";
import { Prompts, type PromptsProps } from "./Prompts";
import { useFollowing } from "./useFollowing";

/** The messages, and under them whatever the banker is waiting for. */
export function ChatPanel(props: PromptsProps & { thinking: boolean }) {
  const { appearance, conversation, dialogue, thinking } = props;
  const { entries, draft } = conversation;
  const log = useFollowing(entries.findLast((entry) => entry.kind === "customer")?.key);
  const bankerName = appearance.banker_name;

  return (
    // The Announcer reads out new messages. In a log that isn't live, Orca would ignore the alerts too.
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={log} className="log" aria-label="Conversation" tabIndex={0}>
      <div className="messages">
        {entries.length === MAX_ENTRIES && (
          <p className="note">These are the latest messages. You can download all of them in Settings.</p>
        )}
        {entries.map((entry) => (
          <MessageView key={entry.key} entry={entry} bankerName={bankerName} onRetry={dialogue.deliver} />
        ))}
        {draft && (
          <MessageView
            entry={{ kind: "reply", key: draft.replyId, reply: { ...PLAIN_REPLY, text: draft.text } }}
            bankerName={bankerName}
          />
        )}
        {!draft && (thinking || !entries.length) && (
          <div className="typing" aria-hidden>
            <span /> <span /> <span />
          </div>
        )}
        <Prompts {...props} />
      </div>
    </section>
  );
}
