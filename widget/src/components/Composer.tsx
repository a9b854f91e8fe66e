import { ArrowUp } from "lucide-react";
import { useState } from "react";
import { MAX_TEXT_CHARS } from "../conversation/dialogue";
import { IconButton } from "../look/Button";

export function Composer({ recipient, onSend }: { recipient: string; onSend(text: string): void }) {
  const [text, setText] = useState("");

  function send() {
    if (!text.trim()) return;
    onSend(text);
    setText("");
  }

  return (
    <div className="composer">
      <textarea
        aria-label={`Message ${recipient}`}
        placeholder={`Message ${recipient}`}
        rows={1}
        maxLength={MAX_TEXT_CHARS}
        enterKeyHint="send"
        autoComplete="off"
        value={text}
        onChange={(event) => setText(event.target.value)}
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
