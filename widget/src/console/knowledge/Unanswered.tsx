import { CircleCheck, FlaskConical, PencilLine } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "../../look/Button";
import type { QuestionGroup } from "../../wire";
import { Failure } from "../Failure";
import { Empty } from "../Screen";
import { useStaff } from "../staff";
import type { Polled } from "../usePolled";
import { age } from "../wording";
import { AnswerForm } from "./AnswerForm";
import { useOpener } from "./useOpener";

interface Props {
  list: Polled<{ groups: QuestionGroup[] }>;
  onTry(question: string): void;
  onChanged(): Promise<unknown>;
}

export function Unanswered({ list, onTry, onChanged }: Props) {
  const staff = useStaff();
  // The list holds still under an open form, so that no refresh takes away what is being written.
  const { opened, open, close } = useOpener<{ first: string; groups: QuestionGroup[] }>();
  const groups = opened?.groups ?? list.value?.groups;
  const [news, setNews] = useState("");
  const heading = useRef<HTMLHeadingElement>(null);

  async function saved(question: string) {
    await onChanged();
    close();
    setNews(`Saved your answer to “${question}”`);
    heading.current?.focus();
  }

  return (
    <section className="card" aria-labelledby="unanswered">
      <div>
        <h2 id="unanswered" ref={heading} tabIndex={-1}>
          What to write next
        </h2>
        <p className="fine">Questions of the last 30 days that still have no answer, grouped by meaning.</p>
      </div>
      <div className="verdict" role="status">
        {news && <p className="banner">{news}</p>}
      </div>
      <Failure text={list.failure} />
      {!groups && !list.failure && <p className="placeholder">Loading…</p>}
      {groups?.length === 0 && <Empty icon={CircleCheck} text="No question is waiting for an answer." />}
      <ul className="rows opening">
        {groups?.map(({ questions, times, last_asked_at }) => {
          const [first = "", ...others] = questions;
          const isOpen = opened?.first === first;
          return (
            <li key={first}>
              <span className="tag accent">{times}×</span>
              <div>
                <strong>{first}</strong>
                {others.map((other) => (
                  <p key={other} className="muted">
                    {other}
                  </p>
                ))}
                <p className="fine">Last asked {age(last_asked_at)}</p>
              </div>
              <span className="tools">
                <Button look="quiet" icon={FlaskConical} onClick={() => onTry(first)}>
                  Try<span className="unseen">: {first}</span>
                </Button>
                {staff.isAdmin && (
                  <Button
                    look="quiet"
                    icon={PencilLine}
                    aria-expanded={isOpen}
                    onClick={open({ first, groups })}
                  >
                    Answer<span className="unseen">: {first}</span>
                  </Button>
                )}
              </span>
              {isOpen && (
                <AnswerForm draft={{ questions, text: "" }} onSaved={() => saved(first)} onCancel={close} />
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
