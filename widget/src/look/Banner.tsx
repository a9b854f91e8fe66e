import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  tone?: "info" | "warning";
  text: string;
  children?: ReactNode;
}

/** Something about the conversation that is not part of it, and what can be done about it. */
export function Banner({ icon: Icon, tone = "info", text, children }: Props) {
  return (
    <div className={`banner ${tone}`}>
      <Icon aria-hidden />
      <p>{text}</p>
      {children}
    </div>
  );
}
