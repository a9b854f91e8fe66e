import { Eye, FileText, Trash2, TriangleAlert, Upload } from "lucide-react";
import { useRef, useState } from "react";
import { Banner } from "../../look/Banner";
import { Button, IconButton } from "../../look/Button";
import { useAction } from "../../look/useAction";
import { explain, Problem } from "../../session/http";
import type { LoadedDocument } from "../../wire";
import { Failure } from "../Failure";
import { Empty } from "../Screen";
import { useStaff } from "../staff";
import { usePolled } from "../usePolled";
import { counted } from "../wording";
import { DocumentText } from "./DocumentText";

const MAX_FILE_MB = 20;
const DOCUMENTS_PAUSE_MS = 30_000;

interface News {
  text: string;
  failed?: boolean;
}

const whyHeldBack = (reasons: string[]) =>
  reasons.length ? `Held back from customers, because ${reasons.join("; ")}.` : "";

const notRead = (unread: string[]) => (unread.length ? `Not read: ${unread.join("; ")}.` : "");

const remarks = ({ held_back, unread }: LoadedDocument) => `${whyHeldBack(held_back)} ${notRead(unread)}`;

function failureOf(name: string, error: unknown): News {
  const isLost = error instanceof Problem && error.status === 0;
  const why = isLost ? "No answer came, so look in the list to see whether it worked." : explain(error);
  return { text: why.includes(name) ? why : `${name}: ${why}`, failed: true };
}

export function Documents({ onChanged }: { onChanged(): unknown }) {
  const staff = useStaff();
  const list = usePolled<{ documents: LoadedDocument[] }>("/documents", DOCUMENTS_PAUSE_MS);
  const [news, setNews] = useState<News[]>([]);
  const { busy, failure, run } = useAction();
  const [opened, setOpened] = useState<string | null>(null);
  const picker = useRef<HTMLInputElement>(null);

  async function load(file: File): Promise<News> {
    const { name, size } = file;
    if (size > MAX_FILE_MB * 2 ** 20) {
      return { text: `Can’t load ${name}: the limit is ${MAX_FILE_MB} MB.`, failed: true };
    }
    try {
      return { text: `Loaded ${name}. ${remarks(await staff.upload(file, false))}` };
    } catch (error) {
      if (!(error instanceof Problem && error.code === "document_exists")) throw error;
    }
    if (
      !confirm(`There is a ${name} already. Replace it? Customers will get answers from the new one only.`)
    ) {
      return { text: `Kept the earlier ${name}.` };
    }
    return { text: `Replaced ${name}. ${remarks(await staff.upload(file, true))}` };
  }

  /** One file that fails doesn't stop the others. */
  async function upload(files: File[]) {
    const outcomes: News[] = [];
    for (const file of files) {
      setNews([...outcomes, { text: `Reading ${file.name}…` }]);
      outcomes.push(await load(file).catch((error) => failureOf(file.name, error)));
    }
    await list.refresh();
    setNews(outcomes);
    onChanged();
  }

  async function remove(name: string) {
    if (!confirm(`Remove ${name}? Customers will no longer get answers from it.`)) return;
    const outcome = await staff.call("DELETE", `/documents?${new URLSearchParams({ name })}`).then(
      () => ({ text: `Removed ${name}.` }),
      (error) => failureOf(name, error),
    );
    await list.refresh();
    setNews([outcome]);
    onChanged();
  }

  return (
    <section className="card" aria-labelledby="documents">
      <div className="spread">
        <div>
          <h2 id="documents">Documents</h2>
          <p className="fine">PDF, Word, Excel, HTML, Markdown, CSV or text, up to {MAX_FILE_MB} MB.</p>
        </div>
        {staff.isAdmin && (
          <Button icon={Upload} busy={busy} onClick={() => picker.current?.click()}>
            Upload
          </Button>
        )}
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            const files = [...(target.files ?? [])];
            target.value = "";
            run(() => upload(files));
          }}
        />
      </div>
      <div className="verdict" role="status">
        {news.map(({ text, failed }) =>
          failed ? (
            <div key={text} role="alert">
              <Banner icon={TriangleAlert} tone="warning" text={text} />
            </div>
          ) : (
            <p key={text} className="banner">
              {text}
            </p>
          ),
        )}
      </div>
      <Failure text={failure ?? list.failure} />
      {list.value?.documents.length === 0 && <Empty icon={FileText} text="There are no documents yet." />}
      <ul className="rows opening">
        {list.value?.documents.map(
          ({ name, title, passages, staff_only, held_back, unread, is_outdated, loaded_at }) => (
            <li key={name}>
              <FileText aria-hidden />
              <div>
                <strong>{title || name}</strong>{" "}
                {staff_only > 0 && (
                  <span className="tag warning">
                    {passages ? "Partly staff-only" : "Staff-only: never quoted"}
                  </span>
                )}
                <p className="fine">
                  {name} · {counted(passages, "passage")} · {staff.when(loaded_at)}
                </p>
                {held_back.length > 0 && <p className="fine">{whyHeldBack(held_back)}</p>}
                {unread.length > 0 && <p className="fine">{notRead(unread)}</p>}
                {is_outdated && (
                  <p className="fine">
                    An earlier release read it. Upload it again, so that it is read and checked anew.
                  </p>
                )}
              </div>
              {staff.isAdmin && (
                <span className="tools">
                  <IconButton
                    icon={Eye}
                    label={`See ${name} as it was read`}
                    aria-expanded={opened === name}
                    onClick={() => setOpened(opened === name ? null : name)}
                  />
                  <IconButton
                    icon={Trash2}
                    label={`Remove ${name}`}
                    onClick={() => run(() => remove(name))}
                  />
                </span>
              )}
              {opened === name && <DocumentText key={loaded_at} name={name} />}
            </li>
          ),
        )}
      </ul>
    </section>
  );
}
