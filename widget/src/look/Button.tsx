import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"button"> {
  look?: "primary" | "plain" | "quiet";
  icon?: LucideIcon;
  /** Ignores presses but keeps the focus, which `disabled` would drop. */
  busy?: boolean;
}

export function Button({
  look = "plain",
  icon: Icon,
  busy,
  children,
  onClick,
  className = "",
  ...rest
}: Props) {
  return (
    <button
      type="button"
      className={`button ${look} ${className}`}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { icon: LucideIcon; label: string }) {
  return <Button look="quiet" className="icon-only" aria-label={label} title={label} {...rest} />;
}
