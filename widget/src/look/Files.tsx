import { Download, FileText } from "lucide-react";
import { createContext, use, useState } from "react";
import { saveAs } from "../saveAs";
import type { File, FilesCard } from "../wire";
import { Button } from "./Button";
import { OnKiosk } from "./kiosk";
import { useAction } from "./useAction";

type Fetch = (path: string) => Promise<Blob>;

/** Only the customer's widget has one. */
export const FileSource = createContext<Fetch | null>(null);

export function Files({ title, files }: FilesCard) {
  const onKiosk = use(OnKiosk);
  const source = onKiosk ? null : use(FileSource);
  const instead = onKiosk
    ? "Nothing is saved on this shared screen. Ask again on your own device to download."
    : "Only the customer can open these.";
  return (
    <div className="card">
      <h3>{title}</h3>
      <ul className="files">
        {files.map((file) => (
          <li key={file.path}>
            {source ? (
              <Downloadable {...file} source={source} />
            ) : (
              <>
                <FileText aria-hidden /> {file.label}
              </>
            )}
          </li>
        ))}
      </ul>
      {!source && <p className="fine">{instead}</p>}
    </div>
  );
}

function Downloadable({ label, name, path, source }: File & { source: Fetch }) {
  const { busy, failure, run } = useAction();
  const [fetched, setFetched] = useState(false);

  async function download() {
    setFetched(false);
    saveAs(name, await source(path));
    setFetched(true);
  }

  return (
    <>
      <Button look="quiet" icon={Download} busy={busy} onClick={() => run(download)}>
        <span className="unseen">Download </span>
        {label}
      </Button>
      <span className="fine" role="status">
        {busy ? "Fetching…" : fetched && "Sent to your downloads"}
      </span>
      {failure && (
        <p className="failure" role="alert">
          Not downloaded. {failure}
        </p>
      )}
    </>
  );
}
