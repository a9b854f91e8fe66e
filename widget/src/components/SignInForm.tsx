import { Eye, EyeOff, LockKeyhole } from "lucide-react";
import { type SubmitEvent, use, useEffect, useId, useRef, useState } from "react";
import type { Dialogue } from "../conversation/dialogue";
import { Button, IconButton } from "../look/Button";
import { OnKiosk } from "../look/kiosk";
import { useAction } from "../look/useAction";
import { Problem } from "../session/http";

interface Props {
  dialogue: Dialogue;
  byCode: boolean;
  throughSite: boolean;
  /** The customer asked for the form, so it may take the focus. */
  requested: boolean;
}

export function SignInForm({ dialogue, byCode, throughSite, requested }: Props) {
  const { busy, failure, run } = useAction();
  const [revealed, setRevealed] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const id = useId();
  // A public machine's browser must not offer to remember either.
  const [forAccount, forCode] = use(OnKiosk) ? ["off", "one-time-code"] : ["username", "current-password"];

  useEffect(() => {
    if (requested) form.current?.querySelector<HTMLElement>("input, button")?.focus();
  }, [requested]);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const [account, code] = event.currentTarget.querySelectorAll("input");
    if (busy || !account || !code) return;
    const digits = (field: HTMLInputElement) => field.value.replace(/[\s-]/g, "");
    run(async () => {
      const empty = [account, code].find((field) => !digits(field));
      empty?.focus();
      if (empty)
        throw new Problem(422, "empty", `Enter your ${empty === code ? "online code" : "account number"}.`);
      const credentials = { account_number: digits(account), online_code: digits(code) };
      code.value = "";
      await dialogue.signIn(credentials);
    });
  }

  const field = {
    inputMode: "numeric",
    maxLength: 64,
    required: true,
    spellCheck: false,
    "aria-invalid": Boolean(failure),
    "aria-describedby": failure ? `${id}-failure` : undefined,
  } as const;

  return (
    <form
      ref={form}
      className="card sign-in"
      aria-labelledby={`${id}-title`}
      method="post"
      noValidate
      onSubmit={submit}
    >
      <h3 id={`${id}-title`}>
        <LockKeyhole aria-hidden /> Sign in securely
      </h3>
      {byCode && (
        <div className="fields">
          <div className="field">
            <label htmlFor={`${id}-account`}>Account number</label>
            <input id={`${id}-account`} type="text" autoComplete={forAccount} {...field} />
          </div>
          <div className="field secret">
            <label htmlFor={`${id}-code`}>Online code</label>
            <input
              id={`${id}-code`}
              type={revealed ? "text" : "password"}
              autoComplete={forCode}
              {...field}
            />
            <IconButton
              icon={revealed ? EyeOff : Eye}
              label={revealed ? "Hide what I typed" : "Show what I typed"}
              onClick={() => setRevealed(!revealed)}
            />
          </div>
        </div>
      )}
      {failure && (
        <p id={`${id}-failure`} className="failure" role="alert">
          {failure}
        </p>
      )}
      <div className="actions">
        {byCode && (
          <Button type="submit" look="primary" busy={busy}>
            Sign in
          </Button>
        )}
        {throughSite && (
          <Button
            look={byCode ? "plain" : "primary"}
            busy={busy}
            onClick={() => run(dialogue.signInThroughSite)}
          >
            Use this site’s sign-in
          </Button>
        )}
      </div>
    </form>
  );
}
