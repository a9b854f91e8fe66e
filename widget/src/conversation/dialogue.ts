import type { Host } from "../host";
import { explain, msUntil, Problem } from "../session/http";
import type { Credentials, Session } from "../session/session";
import type { Reply, ServerEvent } from "../wire";
import { type Action, type Conversation, EMPTY, reduce } from "./state";

export const MAX_TEXT_CHARS = 2_000;
/** The greeting says that the banker is an AI, so a turn waits for it, unless the stream isn't coming. */
const GREETING_WAIT_MS = 8_000;

/** Carries out what the customer does, over HTTP, which works even when the stream doesn't. */
export class Dialogue {
  #state: Conversation = EMPTY;
  #listeners = new Set<() => void>();
  #queue: Promise<unknown> = Promise.resolve();
  /** What was typed, by key, until it is delivered. The screen may show it masked. */
  #unsent = new Map<string, string>();
  #streaming = false;
  #onGreeted = () => {};
  #greeted: Promise<void>;

  constructor(
    private readonly host: Host,
    private readonly session: Session,
    farewell: string | null,
  ) {
    if (farewell) this.#state = reduce(EMPTY, { type: "note", text: farewell });
    this.#greeted = new Promise((resolve) => {
      this.#onGreeted = resolve;
      if (session.greeted) resolve();
    });
  }

  /** For useSyncExternalStore. */
  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  snapshot = () => this.#state;

  handle(event: ServerEvent): void {
    if (event.type === "ready") this.#streaming = true;
    if (event.type === "reply") {
      this.session.markGreeted();
      this.#onGreeted();
      this.#receive(event);
    } else this.#dispatch(event);
    if (event.type === "ready" && this.session.greeted) this.catchUp();
  }

  lineLost = () => {
    this.#streaming = false;
    this.#dispatch({ type: "line_lost" });
  };

  /** Fetches whatever happened before this page loaded, or while the stream was down. */
  catchUp(): Promise<void> {
    return this.#inTurn(async () => {
      const asOf = this.#state.seen.at(-1);
      const [status, { messages }] = await Promise.all([this.session.status(), this.session.transcript()]);
      this.#dispatch({ type: "status", status, asOf });
      this.#dispatch({ type: "restored", messages, asOf });
    }).catch(() => {});
  }

  async send(typed: string): Promise<void> {
    const text = String(typed).trim();
    if (!text || text.length > MAX_TEXT_CHARS) {
      throw new RangeError(`A message must have from 1 to ${MAX_TEXT_CHARS} characters.`);
    }
    // Not randomUUID, which an insecure page lacks.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const mayBeSecret = this.#state.expects === "sign_in" || /\b(code|pin|pass\w*)\b/i.test(text);
    this.#unsent.set(key, text);
    this.#dispatch({ type: "typed", key, text: mayBeSecret ? text.replace(/\d/g, "•") : text });
    await this.deliver(key);
  }

  /** Sends a typed message, or sends it again: its key makes the gateway take it only once. */
  deliver = async (key: string): Promise<void> => {
    const text = this.#unsent.get(key);
    if (!text) return;
    this.#dispatch({ type: "delivery", key, delivery: "sending" });
    const mayBeMasked = this.#state.expects === "sign_in" || /(\d[ -]?){4}|@|\b(code|pin|pass)/i.test(text);
    setTimeout(this.#onGreeted, GREETING_WAIT_MS);
    try {
      await this.#greeted;
      await this.#inTurn(async () => {
        const reply = await this.session.say(text, key);
        this.#unsent.delete(key);
        this.#dispatch({ type: "delivery", key });
        this.#receive(reply);
        if (mayBeMasked) await this.#showAsStored(key, reply.id).catch(() => {});
      });
    } catch (error) {
      this.#dispatch({ type: "delivery", key, delivery: "failed" });
      this.#dispatch({ type: "note", text: `Your message wasn’t sent. ${explain(error)}` });
    }
  };

  signIn = (credentials: Credentials): Promise<void> =>
    this.#inTurn(async () => {
      const wasSignedIn = this.#state.signedIn;
      const reply = await this.session.signIn(credentials);
      this.#receive(reply);
      if (!wasSignedIn) return;
      const { messages } = await this.session.transcript().catch(() => ({ messages: [] }));
      this.#dispatch({ type: "signed_in_again", messages, replyId: reply.id });
    });

  signInThroughSite = async (): Promise<void> => {
    const assertion = await this.host.getAssertion();
    if (!assertion) throw new Problem(401, "no_assertion", "Sign in on this site first, then try again.");
    await this.signIn({ assertion });
  };

  signOut = (): Promise<void> =>
    this.#inTurn(async () => {
      if (!this.#state.signedIn) return;
      try {
        this.#receive(await this.session.signOut());
      } catch {
        // The next person at this device must see nothing, whether or not the gateway heard.
        this.#dispatch({ type: "lapsed" });
        this.session.end();
        this.session.onLost();
      }
    });

  confirm = (id: string, approve: boolean): Promise<void> =>
    this.#inTurn(async () => {
      try {
        this.#receive(await this.session.confirm(id, approve));
      } catch (error) {
        if (!(error instanceof Problem) || error.status !== 409) throw error;
        this.#dispatch({ type: "confirmation_gone", id, text: error.message });
      }
    });

  extend = async (): Promise<void> => {
    const asOf = this.#state.seen.at(-1);
    this.#dispatch({ type: "status", status: await this.session.extend(), asOf });
  };

  /** Asks the gateway whether the sign-in or the confirmation has lapsed. */
  async checkDeadlines(): Promise<void> {
    const { confirmation, lapsesAt, seen } = this.#state;
    const status = await this.session.status().catch(() => null);
    if (!status) {
      if (lapsesAt && msUntil(lapsesAt) <= 0) this.#dispatch({ type: "lapsed" });
      return;
    }
    if (confirmation && !status.confirmation && msUntil(confirmation.expires_at) <= 0) {
      const text = "That request ran out of time, so nothing was changed. Ask again when you’re ready.";
      this.#dispatch({ type: "confirmation_gone", id: confirmation.id, text });
    }
    this.#dispatch({ type: "status", status, asOf: seen.at(-1) });
  }

  #receive(reply: Reply): void {
    if (this.#state.seen.includes(reply.id)) return;
    this.#dispatch({ ...reply, type: "reply" });
    this.host.emit("banker-reply", { id: reply.id, intent: reply.intent });
    // Each turn moves the time at which the sign-in lapses, and only a stream would tell of a hand-off.
    if (this.#state.signedIn || !this.#streaming) this.checkDeadlines();
  }

  /** The gateway knows best what is secret, so its masking replaces the widget's guess. */
  async #showAsStored(key: string, replyId: string): Promise<void> {
    const { messages } = await this.session.transcript();
    const asked = messages[messages.findIndex((message) => message.reply?.id === replyId) - 1];
    if (asked?.role === "user") this.#dispatch({ type: "delivery", key, text: asked.text });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #dispatch(action: Action): void {
    const before = this.#state;
    this.#state = reduce(before, action);
    if (this.#state === before) return;
    for (const listener of this.#listeners) listener();
    if (this.#state.signedIn !== before.signedIn) {
      this.host.emit(this.#state.signedIn ? "banker-sign-in" : "banker-sign-out", null);
    }
    if (this.#state.handOff?.status !== before.handOff?.status) {
      this.host.emit("banker-hand-off", { status: this.#state.handOff?.status ?? "ended" });
    }
  }
}
