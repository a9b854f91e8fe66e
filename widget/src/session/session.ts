import type { Host } from "../host";
import { recall, remember } from "../storage";
import type {
  EarlierConversation,
  IceServer,
  Message,
  NewSession,
  Overview,
  Reply,
  SessionStatus,
  SessionToken,
} from "../wire";
import { msUntil, Problem, request } from "./http";

const REFRESH_WITHIN_MS = 5 * 60_000;
const RETRY_DELAYS_MS = [500, 1_500, 4_000];

export type Credentials = { account_number: string; online_code: string } | { assertion: string };
type Saved = NewSession & { greeted?: boolean };

/** One conversation's routes. Its token is kept for this tab only, so that it survives a navigation. */
export class Session {
  /** Called when the gateway no longer knows this session. */
  onLost = () => {};
  #saved: Saved;
  #refreshing: Promise<void> | null = null;
  #forgotten = false;

  private constructor(
    private readonly host: Host,
    saved: Saved,
  ) {
    this.#saved = saved;
    this.#save({});
  }

  /** Carries on with this tab's session if it is alive, and otherwise starts one. */
  static async open(host: Host, singleSignOn: boolean): Promise<Session> {
    const saved = recall<Saved>("sessionStorage", `${host.tenant}:session`);
    if (saved) {
      const session = new Session(host, saved);
      try {
        await session.status();
        return session;
      } catch (error) {
        if (!session.#forgotten) throw error;
      }
    }
    const create = (assertion: string | null) =>
      request<NewSession>("POST", `${host.gateway}/v1/sessions`, undefined, {
        tenant: host.tenant,
        ...(assertion && { assertion }),
      });
    const assertion = singleSignOn ? await host.getAssertion().catch(() => null) : null;
    const created = await create(assertion).catch((error: Problem) => {
      if (!assertion) throw error;
      // Questions need no sign-in, so a refused assertion must not keep the customer out.
      host.emit("banker-error", { code: error.code, message: error.message });
      return create(null);
    });
    return new Session(host, created);
  }

  get id(): string {
    return this.#saved.session_id;
  }

  get url(): string {
    return `${this.host.gateway}/v1/sessions/${this.id}`;
  }

  get greeted(): boolean {
    return this.#saved.greeted ?? false;
  }

  markGreeted(): void {
    this.#save({ greeted: true });
  }

  /** The token, renewed first when it is near its end. */
  async token(): Promise<string> {
    if (msUntil(this.#saved.expires_at) < REFRESH_WITHIN_MS) {
      this.#refreshing ??= request<SessionToken>("POST", `${this.url}/refresh`, this.#saved.token)
        .then((renewed) => this.#save(renewed))
        .catch((error: Problem) => this.#noteIfLost(error))
        .finally(() => {
          this.#refreshing = null;
        });
      await this.#refreshing;
    }
    return this.#saved.token;
  }

  say = (text: string, clientId: string) => this.#retried<Reply>("/messages", { text, client_id: clientId });
  confirm = (id: string, approve: boolean) => this.#retried<Reply>(`/confirmations/${id}`, { approve });
  signIn = (credentials: Credentials) => this.#call<Reply>("POST", "/sign-in", credentials);
  signOut = () => this.#retried<Reply>("/sign-out");
  status = () => this.#call<SessionStatus>("GET", "");
  extend = () => this.#retried<SessionStatus>("/extend");
  overview = () => this.#call<Overview>("GET", "/overview");
  transcript = () => this.#call<{ messages: Message[] }>("GET", "/transcript");
  conversations = () => this.#call<{ conversations: EarlierConversation[] }>("GET", "/conversations");
  conversation = (id: string) => this.#call<{ messages: Message[] }>("GET", `/conversations/${id}`);
  iceServers = () => this.#call<{ ice_servers: IceServer[] }>("GET", "/ice-servers");
  answerOffer = (offer: RTCSessionDescriptionInit) =>
    this.#call<RTCSessionDescriptionInit>("POST", "/webrtc", { type: offer.type, sdp: offer.sdp });

  /** Ends the session here even when the gateway can't be told: its token is gone from this tab. */
  async end(): Promise<void> {
    const token = this.#saved.token;
    this.#forget();
    await request("DELETE", this.url, token).catch(() => {});
  }

  async #call<T>(method: string, path: string, body?: unknown): Promise<T> {
    try {
      return await request<T>(method, this.url + path, await this.token(), body);
    } catch (error) {
      if (error instanceof Problem) this.#noteIfLost(error);
      throw error;
    }
  }

  /** Only for routes that do nothing more when they are repeated. */
  async #retried<T>(path: string, body?: unknown): Promise<T> {
    for (const delay of RETRY_DELAYS_MS) {
      try {
        return await this.#call<T>("POST", path, body);
      } catch (error) {
        if (!(error instanceof Problem && error.passing)) throw error;
        await new Promise((resolve) => setTimeout(resolve, delay));
      }
    }
    return this.#call<T>("POST", path, body);
  }

  #noteIfLost(problem: Problem): void {
    if (problem.status !== 401 || problem.code === "sign_in_refused" || this.#forgotten) return;
    this.#forget();
    this.onLost();
  }

  #forget(): void {
    this.#forgotten = true;
    remember("sessionStorage", `${this.host.tenant}:session`, null);
  }

  #save(changes: Partial<Saved>): void {
    this.#saved = { ...this.#saved, ...changes };
    if (!this.#forgotten) remember("sessionStorage", `${this.host.tenant}:session`, this.#saved);
  }
}
