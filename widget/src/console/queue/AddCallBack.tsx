import { PhoneOutgoing } from "lucide-react";
import { type FormEvent, useState } from "react";
import { Button } from "../../look/Button";
import { useAction } from "../../look/useAction";
import { Failure } from "../Failure";

/** For a customer who asks for a call in the chat, where the banker isn't listening. */
export function AddCallBack({ onAdd }: { onAdd(request: unknown): Promise<void> }) {
  const [isOpen, setOpen] = useState(false);
  const { busy, failure, run } = useAction();

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const request = Object.fromEntries(new FormData(event.currentTarget));
    run(() => onAdd(request));
  }

  return (
    <>
      <Button look="quiet" icon={PhoneOutgoing} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Add a call back
      </Button>
      {isOpen && (
        <form className="filters" aria-label="New call back" onSubmit={submit}>
          <div className="field">
            <label htmlFor="phone">Phone number</label>
            <input id="phone" name="phone" type="tel" autoComplete="off" maxLength={60} required />
          </div>
          <div className="field wide">
            <label htmlFor="note">When, and about what</label>
            <input id="note" name="note" autoComplete="off" maxLength={500} />
          </div>
          <Button type="submit" look="primary" busy={busy}>
            Add
          </Button>
          <Failure text={failure} />
        </form>
      )}
    </>
  );
}
