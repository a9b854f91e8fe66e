import { MessageSquareText, PencilLine, Trash2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { IconButton } from "../../look/Button";
import { useAction } from "../../look/useAction";
import type { CuratedAnswer } from "../../wire";
import { Failure } from "../Failure";
import { Empty } from "../Screen";
import { useStaff } from "../staff";
import { usePolled } from "../usePolled";
import { AnswerForm } from "./AnswerForm";
import { useOpener } from "./useOpener";

const ANSWERS_PAUSE_MS = 30_000;

/** `changes` counts what has been saved on this screen. */
export function Answers({ changes, onChanged }: { changes: number; onChanged(): unknown }) {
  const staff = useStaff();
  const list = usePolled<{ answers: CuratedAnswer[] }>("/answers", ANSWERS_PAUSE_MS);
  const { opened, open, close } = useOpener<string>();
  const { failure, run } = useAction();
  const [news, setNews] = useState("");
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (changes) list.refresh();
  }, [changes, list.refresh]);

  async function saved(question: string) {
    await list.refresh();
    close();
    setNews(`Changed the answer to “${question}”`);
    onChanged();
  }

  async function remove(id: string, question: string) {
    if (!confirm(`Remove the answer to “${question}”? The documents will answer it again, if they can.`))
      return;
    await staff.call("DELETE", `/answers/${id}`).finally(list.refresh);
    setNews(`Removed the answer to “${question}”`);
    heading.current?.focus();
    onChanged();
  }

  return (
    <section className="card" aria-labelledby="answers">
      <div>
        <h2 id="answers" ref={heading} tabIndex={-1}>
          Your answers
        </h2>
        <p className="fine">Written here by admins. They win over the documents.</p>
      </div>
      <div className="verdict" role="status">
        {news && <p className="banner">{news}</p>}
      </div>
      <Failure text={failure ?? list.failure} />
      {list.value?.answers.length === 0 && (
        <Empty icon={MessageSquareText} text="None yet. Try a question to write or correct its answer." />
      )}
      <ul className="rows opening">
        {list.value?.answers.map((answer) => {
          const { id, questions, text, author, updated_at } = answer;
          const [first = "", ...others] = questions;
          return (
            <li key={id}>
              <div>
                <strong>{first}</strong>
                {others.length > 0 && <p className="muted">{others.join(" · ")}</p>}
                <p>{text}</p>
                <p className="fine">
                  {author} · {staff.when(updated_at)}
                </p>
              </div>
              <span className="tools">
                <IconButton
                  icon={PencilLine}
                  label={`Edit the answer to: ${first}`}
                  aria-expanded={opened === id}
                  onClick={open(id)}
                />
                <IconButton
                  icon={Trash2}
                  label={`Remove the answer to: ${first}`}
                  onClick={() => run(() => remove(id, first))}
                />
              </span>
              {opened === id && <AnswerForm draft={answer} onSaved={() => saved(first)} onCancel={close} />}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
