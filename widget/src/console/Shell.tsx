import {
  BookOpen,
  ChartColumn,
  ClipboardList,
  Headset,
  LogOut,
  MessagesSquare,
  Phone,
  ShieldCheck,
  WifiOff,
} from "lucide-react";
import { useEffect, useSyncExternalStore } from "react";
import { Banner } from "../look/Banner";
import { IconButton } from "../look/Button";
import { useAction } from "../look/useAction";
import type { Queue } from "../wire";
import { Failure } from "./Failure";
import { FiguresScreen } from "./figures/FiguresScreen";
import { KnowledgeScreen } from "./knowledge/KnowledgeScreen";
import { CallBacksScreen } from "./queue/CallBacksScreen";
import { QueueScreen } from "./queue/QueueScreen";
import { AuditScreen } from "./records/AuditScreen";
import { ConversationScreen } from "./records/ConversationScreen";
import { SearchScreen } from "./records/SearchScreen";
import { RequestsScreen } from "./requests/RequestsScreen";
import { useStaff } from "./staff";
import { usePolled } from "./usePolled";
import { counted, named } from "./wording";

const QUEUE_PAUSE_MS = 2_000;
const SECTIONS = [
  { name: "queue", icon: Headset },
  { name: "call_backs", icon: Phone },
  { name: "requests", icon: ClipboardList },
  { name: "conversations", icon: MessagesSquare },
  { name: "knowledge", icon: BookOpen },
  { name: "figures", icon: ChartColumn, forAdmins: true },
  { name: "audit", icon: ShieldCheck, forAdmins: true },
];

function onNavigation(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

const countWaiting = ({ hand_offs }: Queue) =>
  hand_offs.filter((entry) => !entry.staff_name || (entry.mine && entry.awaits_reply)).length;

function maySignOut({ hand_offs, colleagues, on_duty }: Queue): boolean {
  const isLast = colleagues.length <= Number(on_duty);
  const { length } = hand_offs.filter((entry) => entry.mine || (isLast && !entry.staff_name));
  const fate = isLast
    ? "Nobody else is on duty, so they will be told that nobody is free."
    : "They will go back to the queue.";
  return !length || confirm(`Sign out, and leave ${counted(length, "customer")}? ${fate}`);
}

export function Shell() {
  const staff = useStaff();
  const { profile } = staff;
  const queue = usePolled<Queue>("/queue", QUEUE_PAUSE_MS);
  const duty = useAction();
  const [wanted, part] = useSyncExternalStore(onNavigation, () => location.hash.slice(1)).split("/");
  const id = part?.match(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/)?.[0];
  const sections = SECTIONS.filter(({ forAdmins }) => staff.isAdmin || !forAdmins);
  const section = sections.find(({ name }) => name === wanted)?.name ?? "queue";
  const waiting = queue.value ? countWaiting(queue.value) : 0;
  const counts: Record<string, number | undefined> = {
    queue: waiting,
    call_backs: queue.value?.contact_requests_due,
    requests: queue.value?.service_requests_due,
  };

  useEffect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ""}${named(section)} · ${profile.bank_name} staff console`;
  }, [waiting, section, profile]);

  const setDuty = (on_duty: boolean) =>
    duty.run(() => staff.call("POST", "/duty", { on_duty }).then(queue.refresh));

  return (
    <div className="shell">
      <header className="sidebar">
        <div className="bank">
          <span className="mark" aria-hidden>
            {[...profile.bank_name][0]}
          </span>
          <p>
            <strong>{profile.bank_name}</strong>
            <span className="fine">Staff console</span>
          </p>
        </div>
        <nav aria-label="Console">
          {sections.map(({ name, icon: Icon }) => (
            <a key={name} href={`#${name}`} aria-current={name === section ? "page" : undefined}>
              <Icon aria-hidden />
              {named(name)}
              {Boolean(counts[name]) && <span className="count">{counts[name]}</span>}
            </a>
          ))}
        </nav>
        <div className="self">
          <label className="duty">
            On duty
            <input
              className="switch"
              type="checkbox"
              checked={queue.value?.on_duty ?? false}
              onChange={(event) => setDuty(event.target.checked)}
            />
          </label>
          <Failure text={duty.failure} />
          <div className="bank">
            <p>
              <strong>{profile.name}</strong>
              <span className="fine">{named(profile.role)}</span>
            </p>
            <IconButton
              icon={LogOut}
              label="Sign out"
              onClick={() => (!queue.value || maySignOut(queue.value)) && staff.signOut()}
            />
          </div>
        </div>
      </header>
      <main className={section}>
        <p className="unseen" role="status">
          {waiting > 0 && `${counted(waiting, "customer")} to answer`}
        </p>
        {queue.failure && (
          <div role="alert">
            <Banner icon={WifiOff} tone="warning" text={queue.failure} />
          </div>
        )}
        {section === "queue" && <QueueScreen queue={queue} openId={id} onDuty={() => setDuty(true)} />}
        {section === "call_backs" && <CallBacksScreen queue={queue} />}
        {section === "requests" && <RequestsScreen wanted={part} />}
        {section === "conversations" && (
          // The search stays as it was while one of its results is read.
          <div className="stack" hidden={Boolean(id)}>
            <SearchScreen />
          </div>
        )}
        {section === "conversations" && id && <ConversationScreen key={id} id={id} />}
        {section === "knowledge" && <KnowledgeScreen />}
        {section === "figures" && <FiguresScreen />}
        {section === "audit" && <AuditScreen key={id} sessionId={id} />}
      </main>
    </div>
  );
}
