import { ShieldCheck } from "lucide-react";
import { useId } from "react";
import { Button } from "../look/Button";
import { useAction } from "../look/useAction";
import type { Confirmation } from "../wire";
import { useFreshPress } from "./useFreshPress";

interface Props {
  confirmation: Confirmation;
  /** The detail that the banker is saying. */
  said?: number;
  onAnswer(id: string, approve: boolean): Promise<void>;
}

/** A screen reader may say this card into the microphone, so no part of it may sound like a yes. */
export function ConfirmationCard({ confirmation: { id, summary, details }, said, onAnswer }: Props) {
  const { busy, failure, run } = useAction();
  const { settling, guard } = useFreshPress();
  const title = useId();
  return (
    // biome-ignore lint/a11y/useSemanticElements: there are no fields here, only a choice of two buttons
    <div className="card confirmation" role="group" aria-labelledby={title}>
      <h3 id={title}>
        <ShieldCheck aria-hidden /> Check the details
      </h3>
      <p className="summary">{summary}</p>
      <dl>
        {Object.entries(details).map(([label, value], row) => (
          <div key={label} data-said={row === said || undefined}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {failure && (
        <p className="failure" role="alert">
          {failure} It’s safe to press again: it can only happen once.
        </p>
      )}
      <div className="actions" {...guard}>
        <Button
          look="primary"
          busy={busy || settling}
          aria-label="Confirm this request"
          onClick={() => run(() => onAnswer(id, true))}
        >
          Confirm
        </Button>
        <Button
          busy={busy || settling}
          aria-label="Cancel this request"
          onClick={() => run(() => onAnswer(id, false))}
        >
          Cancel
        </Button>
      </div>
    </div>
  );
}
