import { ArrowUp } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { MAX_TEXT_CHARS } from "../conversation/dialogue";
import { IconButton } from "../look/Button";
import type { Visit } from "./Pages";

export function Composer({ appearance, conversation, dialogue, onSend }: Visit) {
  const { composed: text, expects, handOff } = conversation;
  const codeIsDue = expects === "one_time_code";
  const recipient = handOff?.staff_name ?? appearance.banker_name;
  const field = useRef<HTMLTextAreaElement>(null);

  // It grows with its text, which WebKit's styles can't do.
  useLayoutEffect(() => {
    const element = field.current;
    if (!element || CSS.supports("field-sizing", "content")) return;
    element.style.height = "";
    if (text && element.scrollHeight) element.style.height = `${element.scrollHeight}px`;
  }, [text]);

  function send() {
    if (!text.trim()) return;
    onSend(text);
    dialogue.compose("");
  }

  return (
    <div className="composer">
      <textarea
        ref={field}
        aria-label={codeIsDue ? `One-time code, or message ${recipient}` : `Message ${recipient}`}
        placeholder={codeIsDue ? "One-time code" : `Message ${recipient}`}
        rows={1}
        maxLength={MAX_TEXT_CHARS}
        enterKeyHint="send"
        autoComplete={codeIsDue ? "one-time-code" : "off"}
        inputMode={codeIsDue ? "numeric" : "text"}
        spellCheck={!codeIsDue}
        value={text}
        onChange={(event) => dialogue.compose(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          send();
        }}
      />
      <IconButton look={text.trim() ? "primary" : "quiet"} icon={ArrowUp} label="Send" onClick={send} />
    </div>
  );
}
