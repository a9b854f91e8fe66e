import { type CSSProperties, useEffect, useRef } from "react";
import type { Avatar } from "../wire";
import type { PlayingSpeech, Situation } from "./motion/animator";
import { Performer } from "./performer";

export type { PlayingSpeech };

export interface AvatarViewProps extends Omit<Situation, "speech"> {
  avatar: Avatar;
  name: string;
  /** Reads the audio clock, once a frame. Null while nothing is playing. */
  getSpeech: () => PlayingSpeech | null;
}

const FILL: CSSProperties = { position: "relative", width: "100%", height: "100%", overflow: "hidden" };

/** The banker's head and shoulders, filling the parent on a transparent background. */
export function AvatarView(props: AvatarViewProps) {
  const root = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  useEffect(() => {
    latest.current = props;
  });

  // Compared by value: an equal avatar must not download the model again.
  const avatar = JSON.stringify(props.avatar);
  useEffect(() => {
    if (!root.current) return;
    const performer = new Performer(root.current, JSON.parse(avatar), () => {
      const { state, emotion, reducedMotion, getSpeech } = latest.current;
      return { state, emotion, reducedMotion, speech: getSpeech() };
    });
    return () => performer.stop();
  }, [avatar]);

  return <div ref={root} role="img" aria-label={`${props.name}, an animated AI banker`} style={FILL} />;
}
