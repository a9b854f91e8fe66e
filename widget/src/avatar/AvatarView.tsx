import { type CSSProperties, useEffect, useRef, useState } from "react";
import type { VideoFace } from "../video/video-face";
import type { Avatar } from "../wire";
import type { PlayingSpeech, Situation } from "./motion/animator";
import { Performer } from "./performer";

export type { PlayingSpeech };

export interface AvatarViewProps extends Omit<Situation, "speech"> {
  avatar: Avatar;
  name: string;
  /** Reads the audio clock, once a frame. Null while nothing is playing. */
  getSpeech: () => PlayingSpeech | null;
  /** For a tenant whose face is streamed from Unreal. */
  video: VideoFace | null;
}

const FILL: CSSProperties = { position: "relative", width: "100%", height: "100%", overflow: "hidden" };
const UNSEEN: CSSProperties = { position: "absolute", width: 1, height: 1, visibility: "hidden" };

/** The banker's head and shoulders, filling the parent: Unreal's video while it plays, or else drawn here. */
export function AvatarView(props: AvatarViewProps) {
  const label = `${props.name}, an animated AI banker`;
  // A video can't be asked to keep its head still.
  const video = props.avatar.renderer === "unreal" && !props.reducedMotion ? props.video : null;
  const screen = useRef<HTMLDivElement>(null);
  const [live, setLive] = useState(false);
  useEffect(() => (video && screen.current ? video.show(screen.current, setLive) : undefined), [video]);

  return (
    <>
      {!live && <DrawnFace {...props} label={label} />}
      {video && (
        <div
          ref={screen}
          role="img"
          aria-label={label}
          data-renderer={live ? "unreal" : undefined}
          style={live ? FILL : UNSEEN}
        />
      )}
    </>
  );
}

function DrawnFace(props: AvatarViewProps & { label: string }) {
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
      const { state, emotion, reducedMotion, card, heard, getSpeech } = latest.current;
      return { state, emotion, reducedMotion, card, heard, speech: getSpeech() };
    });
    return () => performer.stop();
  }, [avatar]);

  return <div ref={root} role="img" aria-label={props.label} style={FILL} />;
}
