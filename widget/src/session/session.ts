import type { Host } from "../host";
import type {
  EarlierConversations,
  IceServer,
  Messages,
  NewSession,
  Overview,
  Reply,
  SessionStatus,
  SessionToken,
  Snapshot,
  Voice,
} from "../wire";
import { msUntil, Problem, request, requestFile, retried } from "./http";
import { subjectOf } from "./sitesLogin";
import type { HeldSession } from "./tabs";

const REFRESH_WITHIN_MS = 5 * 60_000;

export type Credentials =
  { account_number: string; online_code: string } | { assertion: string; unprompted?: boolean };

/** The routes of the session that the browser's tabs share. */
export class Session {
  /** When this page last signed the customer in through the site, as `performance.now()`. */
  signedOnAt = -1;
  #refreshing: Promise<void> | null = null;

  private constructor(
    private readonly host: Host,
    readonly id: string,
  ) {}

  /** Carries on with the browser's session if it is alive, and otherwise starts one. */
  static open(host: Host, singleSignOn: boolean): Promise<Session> {
    const open = async (): Promise<Session> =>
      (await Session.#resume(host, singleSignOn)) ?? (await Session.#start(host, singleSignOn)) ?? open();
    // An insecure page has no locks. Of two tabs that then start one each, the later one's stands.
    return (
      navigator.locks?.request(`virtual-banker:${host.tenant}`, open).then((session) => session) ?? open()
    );
  }

  static async #resume(host: Host, singleSignOn: boolean): Promise<Session | null> {
    const held = await host.tabs.join();
    if (!held) return null;
    await host.followSitesLogin();
    const session = new Session(host, held.session_id);
    try {
      const { signed_in } = await session.status();
      const assertion = singleSignOn && !signed_in && (await sitesCustomer(host));
      if (assertion) {
        await session.signIn({ assertion, unprompted: true }).catch((error) => tellOfRefusal(host, error));
      }
    } catch (error) {
      if (!session.over) throw error;
    }
    return session.over ? null : session;
  }

  static async #start(host: Host, singleSignOn: boolean): Promise<Session | null> {
    const create = (assertion: string | null) =>
      request<NewSession>("POST", `${host.gateway}/v1/sessions`, undefined, {
        tenant: host.tenant,
        ...(assertion && { assertion }),
      });
    const lastEndedAt = host.tabs.ending?.at;
    let assertion = singleSignOn ? await sitesCustomer(host) : null;
    const created = await create(assertion).catch((error: Problem) => {
      if (!assertion) throw error;
      tellOfRefusal(host, error);
      assertion = null;
      return create(null);
    });
    // The site logged out meanwhile, so the assertion may be of someone who has left.
    if (host.tabs.ending?.at !== lastEndedAt) {
      host.tabs.drop(toHold(created));
      return null;
    }
    host.tabs.share({ ...toHold(created), ...(assertion && { subject: subjectOf(assertion) }) });
    const session = new Session(host, created.session_id);
    if (assertion) session.signedOnAt = performance.now();
    return session;
  }

  get url(): string {
    return `${this.host.gateway}/v1/sessions/${this.id}`;
  }

  get over(): boolean {
    return this.host.tabs.session?.session_id !== this.id;
  }

  /** The token, renewed first when it is near its end. */
  async token(): Promise<string> {
    if (msUntil(this.#held.expires_at) < REFRESH_WITHIN_MS) {
      this.#refreshing ??= request<SessionToken>("POST", `${this.url}/refresh`, this.#held.token)
        .then((renewed) => this.host.tabs.share(toHold({ ...this.#held, ...renewed })))
        .catch((error: Problem) => this.#noteIfLost(error))
        .finally(() => {
          this.#refreshing = null;
        });
      await this.#refreshing;
    }
    return this.#held.token;
  }

  greet = () => this.#retried<Reply | null>("/greeting");
  say = (text: string, client_id: string, confirmation_id: string, voice?: Voice) =>
    this.#retried<Reply>("/messages", { text, client_id, confirmation_id, voice });
  confirm = (id: string, approve: boolean) => this.#retried<Reply>(`/confirmations/${id}`, { approve });
  status = () => this.#call<SessionStatus>("GET", "");
  snapshot = (clientIds: string[]) =>
    this.#call<Snapshot>("GET", `/snapshot?${new URLSearchParams(clientIds.map((id) => ["client_id", id]))}`);
  extend = () => this.#retried<SessionStatus>("/extend");
  overview = () => this.#call<Overview>("GET", "/overview");
  transcript = () => this.#whole("/transcript");
  conversations = (before?: string) =>
    this.#call<EarlierConversations>("GET", `/conversations${before ? `?before=${before}` : ""}`);
  conversation = (id: string) => this.#whole(`/conversations/${id}`);
  iceServers = () => this.#call<{ ice_servers: IceServer[] }>("GET", "/ice-servers");
  answerOffer = (offer: RTCSessionDescriptionInit) =>
    this.#call<RTCSessionDescriptionInit>("POST", "/webrtc", { type: offer.type, sdp: offer.sdp });

  /** From a `files` card. Any other kind of path might carry the token off to another host. */
  file = async (path: string): Promise<Blob> => {
    if (!path.startsWith("/v1/")) throw new Problem(404, "not_found", "This file can’t be opened.");
    try {
      return await this.#withToken((token) => requestFile(this.host.gateway + path, token));
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== "not_signed_in") throw error;
      throw new Problem(error.status, error.code, "Your sign-in has ended. Sign in again to get this file.");
    }
  };

  async signIn(credentials: Credentials): Promise<Reply> {
    const reply = await this.#call<Reply>("POST", "/sign-in", credentials);
    const subject = "assertion" in credentials ? subjectOf(credentials.assertion) : "";
    if (subject) this.signedOnAt = performance.now();
    if (!this.over) this.host.tabs.share({ ...this.#held, subject });
    this.host.tabs.tell("turn");
    return reply;
  }

  get #held(): HeldSession {
    const held = this.host.tabs.session;
    if (held?.session_id !== this.id) throw new Problem(401, "session_closed", "This session has ended.");
    return held;
  }

  #call<T>(method: string, path: string, body?: unknown): Promise<T> {
    return this.#withToken((token) => request<T>(method, this.url + path, token, body));
  }

  async #withToken<T>(send: (token: string) => Promise<T>): Promise<T> {
    try {
      return await send(await this.token());
    } catch (error) {
      if (error instanceof Problem) this.#noteIfLost(error);
      throw error;
    }
  }

  async #whole(transcript: string): Promise<Messages> {
    let whole = await this.#call<Messages>("GET", transcript);
    while (whole.earlier) {
      const page = await this.#call<Messages>("GET", `${transcript}?before=${whole.earlier}`);
      whole = { ...page, messages: [...page.messages, ...whole.messages] };
    }
    return whole;
  }

  #retried<T>(path: string, body?: unknown): Promise<T> {
    return retried(() => this.#call<T>("POST", path, body));
  }

  #noteIfLost({ status, code }: Problem): void {
    if (status === 401 && code !== "sign_in_refused" && !this.over) this.host.tabs.drop(this.#held);
  }
}

function toHold(session: NewSession): HeldSession {
  return { ...session, until: Date.now() + msUntil(session.expires_at) };
}

/** An assertion for whoever is logged in on the site, unless they have signed out here. */
async function sitesCustomer(host: Host): Promise<string | null> {
  const assertion = await host.getAssertion().catch(() => null);
  return host.tabs.staysSignedOut ? null : assertion;
}

/** Questions need no sign-in, so a refused assertion must not keep the customer out. */
function tellOfRefusal(host: Host, { code, message }: Problem): void {
  host.emit("banker-error", { code, message });
}
