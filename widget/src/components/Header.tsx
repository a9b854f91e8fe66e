import { Landmark, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "../look/Button";
import type { Appearance } from "../wire";

interface Props {
  appearance: Appearance | null;
  onClose?: () => void;
  children?: ReactNode;
}

export function Header({ appearance, onClose, children }: Props) {
  const [logoFailed, setLogoFailed] = useState(false);
  const logo = appearance?.branding.logo_url;
  return (
    <div className="header">
      {logo && !logoFailed ? (
        <img
          className="logo"
          src={logo}
          alt=""
          referrerPolicy="no-referrer"
          onError={() => setLogoFailed(true)}
        />
      ) : (
        <span className="logo stand-in">
          <Landmark aria-hidden />
        </span>
      )}
      <div className="title">
        <h2>{appearance?.name ?? "Virtual banker"}</h2>
        {appearance && <p className="fine">{appearance.banker_name} · AI banker</p>}
      </div>
      {children}
      {onClose && <IconButton icon={X} label="Close" onClick={onClose} />}
    </div>
  );
}
