import type { Identity } from "../../wire";

/** The number by which the bank's own systems find the customer. One click selects it. */
export function Account({ identity }: { identity: Identity | null }) {
  return (
    identity && (
      <span className="tag">
        Account <span className="whole">{identity.account_number}</span>
      </span>
    )
  );
}
