import type { ComponentProps } from "react";
import { Button } from "../look/Button";
import { useAction } from "../look/useAction";
import { Failure } from "./Failure";

/** A button that waits for its action, and says why it failed. */
export function ActionButton({
  action,
  ...rest
}: ComponentProps<typeof Button> & { action(): Promise<unknown> }) {
  const { busy, failure, run } = useAction();
  return (
    <>
      <Button busy={busy} onClick={() => run(action)} {...rest} />
      <Failure text={failure} />
    </>
  );
}
