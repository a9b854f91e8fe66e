import { Headset } from "lucide-react";
import { useCallback, useState } from "react";
import { AvatarView } from "../avatar/AvatarView";
import { onShow } from "../conversation/onShow";
import type { TurnState } from "../wire";
import { Captions } from "./Captions";
import type { Visit } from "./Pages";

interface Props extends Visit {
  activity: TurnState | "idle";
  reducedMotion: boolean;
  /** Face to face, where no log shows what was typed or asked. */
  large: boolean;
}

const RESTING = {
  idle: "Type a message, or talk to me.",
  listening: "I’m listening…",
  thinking: "One moment…",
  speaking: "",
};

/** The face and its captions. While a person answers, the AI's face steps aside. */
export function Stage(props: Props) {
  const { appearance, conversation, call, activity, settings, page, reducedMotion, large } = props;
  const { handOff, heard, composed, confirmation, entries, earlierIds } = conversation;
  const { narration } = call;
  const withStaff = handOff?.status === "with_staff";
  const staffName = handOff?.staff_name ?? "Bank staff";
  const replies = entries.flatMap((entry) =>
    entry.kind === "reply" && !entry.reply.staff_name ? entry.reply : [],
  );
  const lastReply = replies.at(-1);
  const cardId = (page ?? "Chat") === "Chat" && (confirmation ?? onShow(entries))?.id;
  const { face, side } = useCardSide();

  const last = entries.at(-1);
  const typed = large && last?.kind === "customer" && last.unsent && !last.failure ? last.text : null;
  const isAsking = large && last?.kind === "reply" && last.key === narration.spoken().finishedId;
  const question = isAsking ? last.reply.text.split(/(?<=[.!?]) /).at(-1) : "";
  const deaf = call.microphone.open && !call.hearing;

  return (
    <div
      className="stage"
      data-avatar={settings.avatar}
      data-captions={settings.captionSize}
      data-activity={activity}
    >
      {settings.avatar && (
        <div ref={face} className="face" hidden={withStaff}>
          <AvatarView
            avatar={appearance.avatar}
            name={appearance.banker_name}
            state={activity}
            emotion={lastReply?.emotion ?? "warm"}
            reducedMotion={reducedMotion}
            card={cardId ? { id: cardId, side } : null}
            heard={heard?.text ?? (composed || null)}
            getSpeech={narration.playing}
            video={withStaff ? null : call.video}
          />
        </div>
      )}
      {withStaff && (
        <div className="person">
          <Headset aria-hidden />
        </div>
      )}
      <Captions
        key={earlierIds.length}
        narration={narration}
        speaker={withStaff ? `${staffName} · a person` : appearance.banker_name}
        heard={heard?.text ?? typed}
        resting={deaf ? "I can’t hear you just now." : question?.endsWith("?") ? question : RESTING[activity]}
      />
    </div>
  );
}

/** Where the cards lie. The styles decide that, and say so in `--cards`. */
function useCardSide() {
  const [side, setSide] = useState<"right" | "below">("below");
  const face = useCallback((element: HTMLDivElement) => {
    const resized = new ResizeObserver(() =>
      setSide(getComputedStyle(element).getPropertyValue("--cards") === "right" ? "right" : "below"),
    );
    resized.observe(element);
    return () => resized.disconnect();
  }, []);
  return { face, side };
}
