import { use } from "react";
import type { Dialogue } from "../conversation/dialogue";
import type { Conversation } from "../conversation/state";
import { OnKiosk } from "../look/kiosk";
import type { Appearance } from "../wire";
import { ConfirmationCard } from "./ConfirmationCard";
import { SignInForm } from "./SignInForm";
import { Suggestions } from "./Suggestions";

export interface PromptsProps {
  appearance: Appearance;
  conversation: Conversation;
  dialogue: Dialogue;
  open: boolean;
  signInRequested: boolean;
  onSend(text: string): void;
}

/** Whatever the banker is waiting for: a confirmation, a sign-in, or one of her suggestions. */
export function Prompts(props: PromptsProps & { saidDetail?: number }) {
  const { appearance, conversation, dialogue, open, signInRequested, saidDetail, onSend } = props;
  const { confirmation, expects, suggestions, signedIn } = conversation;
  const asksToSignIn = expects === "sign_in" || expects === "single_sign_on" || signInRequested;
  const byCode = appearance.sign_in_by_code && !signedIn && expects !== "single_sign_on";
  const onKiosk = use(OnKiosk);

  return (
    <>
      {confirmation && (
        <ConfirmationCard
          key={confirmation.id}
          confirmation={confirmation}
          said={saidDetail}
          onAnswer={dialogue.confirm}
        />
      )}
      {asksToSignIn && open && (
        <SignInForm
          key={conversation.earlierIds.length}
          dialogue={dialogue}
          byCode={byCode}
          throughSite={appearance.single_sign_on && !(onKiosk && byCode)}
          requested={signInRequested}
        />
      )}
      {suggestions.length > 0 && !confirmation && (
        <Suggestions key={conversation.seen.at(-1)} texts={suggestions} onSend={onSend} />
      )}
    </>
  );
}
