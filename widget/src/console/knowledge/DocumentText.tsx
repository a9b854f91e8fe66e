import { useCallback, useState } from "react";
import { Loaded } from "../../look/Loaded";
import type { ReadPassage, DocumentText as Text } from "../../wire";
import { ActionButton } from "../ActionButton";
import { useStaff } from "../staff";
import { counted } from "../wording";

const pathOf = (name: string, start: number) =>
  `/documents/text?${new URLSearchParams({ name, start: `${start}` })}`;

const headingOf = (passage?: ReadPassage) => [passage?.title, passage?.section].filter(Boolean).join(" › ");

/** A document as the banker read it: what was held back and for which line, then each passage. */
export function DocumentText({ name }: { name: string }) {
  const staff = useStaff();
  const load = useCallback(() => staff.call<Text>("GET", pathOf(name, 0)), [staff, name]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="as-read" aria-label={`${name} as it was read`} tabIndex={0}>
      <Loaded load={load}>{(text) => <Pages name={name} {...text} />}</Loaded>
    </section>
  );
}

function Pages({ name, withheld, ...first }: Text & { name: string }) {
  const staff = useStaff();
  const [{ passages, total }, setShown] = useState(first);

  async function showMore() {
    const page = await staff.call<Text>("GET", pathOf(name, passages.length));
    setShown({ passages: [...passages, ...page.passages], total: page.total });
  }

  return (
    <>
      {withheld.map(({ reason, line, place }) => (
        <div key={reason + place + line} className="withheld">
          <p>
            <span className="tag warning">Held back</span> {reason.charAt(0).toUpperCase() + reason.slice(1)}.
          </p>
          {line && <blockquote>{line}</blockquote>}
          {place && <p className="fine">Where: {place}</p>}
        </div>
      ))}
      {total === 0 && <p className="muted">None of its text is stored.</p>}
      {passages.map((passage, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: passages are only ever added at the end
        <div key={index}>
          {headingOf(passage) !== headingOf(passages[index - 1]) && <h3>{headingOf(passage) || name}</h3>}
          <p className="passage">
            {passage.is_row && <span className="tag">Row</span>} {passage.text}
          </p>
        </div>
      ))}
      {passages.length < total && (
        <ActionButton action={showMore}>
          Show more ({counted(total - passages.length, "passage")} left)
        </ActionButton>
      )}
    </>
  );
}
