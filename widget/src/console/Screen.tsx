import type { LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";

interface Props {
  title: string;
  about: string;
  tools?: ReactNode;
  children: ReactNode;
}

/** One page of the console. Its heading takes the focus, as a newly loaded page's would. */
export function Screen({ title, about, tools, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <>
      <div className="screen-heading">
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          <p className="muted">{about}</p>
        </div>
        <div className="tools">{tools}</div>
      </div>
      {children}
    </>
  );
}

export function Empty({
  icon: Icon,
  text,
  children,
}: {
  icon: LucideIcon;
  text: string;
  children?: ReactNode;
}) {
  return (
    <div className="placeholder">
      <Icon aria-hidden />
      <p>{text}</p>
      {children}
    </div>
  );
}
