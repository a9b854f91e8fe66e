import type { Host } from "../host";
import { explain, isUnanswered, msUntil, newClientId, Problem } from "../session/http";
import type { Credentials, Session } from "../session/session";
import type { Reply, ServerEvent, SessionStatus, Snapshot, Voice } from "../wire";
import type { Unsent } from "./entries";
import { type Kept, keep, recallKept } from "./kept";
import { mayBeKept, secretIsDue, shownAs } from "./secrets";
import { type Action, type Conversation, EMPTY, reduce, unsentOf } from "./state";

export const MAX_TEXT_CHARS = 2_000;
/** The greeting waits for the stream, so that it is spoken, unless the stream isn't coming. */
const STREAM_WAIT_MS = 8_000;
const ASK_AGAIN_MS = 3_000;
/** Another tab may have extended the sign-in, so the gateway has this long to say. */
const LAPSE_GRACE_MS = 5_000;
const MOST_ASKED_ABOUT = 50;
/** Longer than a double click or a doubled word, and shorter than it takes to read a question. */
export const SETTLE_MS = 1_000;

const NO_ANSWER = "No answer came from the bank.";
const RAN_OUT = "That request ran out of time, so nothing was changed. Ask again when you’re ready.";

/**
 * Carries out what the customer does, over HTTP, which works even when the stream doesn't. A lost answer
 * says nothing of what happened, so after one it asks for a snapshot until it gets one.
 */
export class Dialogue {
  #state: Conversation = EMPTY;
  #listeners = new Set<() => void>();
  #queue: Promise<unknown> = Promise.resolve();
  #catchingUp: Promise<void> | null = null;
  #askAgain?: ReturnType<typeof setTimeout>;
  /** From before this page loaded. It is shown once the gateway says that its conversation goes on. */
  #kept: Kept | null;
  #withdrawn: string | null = null;
  #lastTyped = "";
  #askedAt = 0;
  #streaming = false;
  #stream = Promise.withResolvers<void>();
  #closed = false;

  constructor(
    private readonly host: Host,
    private readonly session: Session,
    farewell: string | null,
  ) {
    if (farewell) this.#state = reduce(EMPTY, { type: "note", text: farewell });
    this.#kept = recallKept(host.tenant);
  }

  /** For useSyncExternalStore. */
  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  current = () => this.#state;

  close(): void {
    if (this.session.over) this.#announce(this.#state, EMPTY);
    this.#closed = true;
  }

  handle(event: ServerEvent): void {
    if (event.type === "reply") this.#receive(event);
    else this.#dispatch(event);
    // It may be the reply to a message that was held up.
    if (event.type === "reply" && this.#hasStragglers) this.catchUp();
    if (event.type !== "ready") return;
    this.#streaming = true;
    this.catchUp();
    this.#stream.resolve();
  }

  lineLost = () => {
    this.#streaming = false;
    this.#dispatch({ type: "line_lost" });
  };

  /** Fetches whatever happened before this page loaded, in another tab, or while the line was down. */
  catchUp = (): Promise<void> => {
    this.#catchingUp ??= this.#inTurn(() => {
      this.#catchingUp = null;
      return this.#takeSnapshot();
    }).catch(() => this.#fallBehind());
    return this.#catchingUp;
  };

  /** Has the banker say that it is an AI, once in each conversation and before anything else. */
  greet = async (): Promise<void> => {
    await this.#afterGreeting(async () => {}).catch(() => {
      setTimeout(() => this.#closed || this.greet(), ASK_AGAIN_MS);
    });
  };

  compose = (text: string) => this.#dispatch({ type: "composed", text });

  /** A code that was typed and not sent must not wait for the next person. */
  leave(): void {
    if (secretIsDue(this.#state)) this.compose("");
  }

  /** How the banker sounds now, which a typed message may ask to change. */
  voice?: Voice;
  /** Told when the customer has had the voice changed. */
  onPace?: (voice: Voice) => void;

  markRead = (replyId: string) => this.#dispatch({ type: "read", replyId });

  async send(typed: string): Promise<void> {
    const text = String(typed).trim();
    if (!text || text.length > MAX_TEXT_CHARS) {
      throw new RangeError(`A message must have from 1 to ${MAX_TEXT_CHARS} characters.`);
    }
    const unsent: Unsent = {
      key: newClientId(),
      text,
      confirmationId: this.#answeredBy(typed),
      keep: mayBeKept(text, this.#state),
    };
    this.#lastTyped = text.toLowerCase();
    this.#dispatch({ type: "typed", unsent, shown: shownAs(text, this.#state) });
    await this.deliver(unsent);
  }

  /** Sends a typed message, or sends it again: its key makes the gateway take it only once. */
  deliver = async ({ key, text, confirmationId }: Unsent): Promise<void> => {
    this.#dispatch({ type: "sending", key });
    try {
      await this.#afterGreeting(async () => {
        // It has turned out to have arrived, or its conversation has ended.
        if (!unsentOf(this.#state).some((unsent) => unsent.key === key)) return;
        const reply = await this.session.say(text, key, confirmationId, this.voice);
        this.#dispatch({ type: "delivered", key, said: reply.said });
        this.#receive(reply);
      });
    } catch (error) {
      const failure = isUnanswered(error) ? NO_ANSWER : `Your message wasn’t sent. ${explain(error)}`;
      this.#dispatch({ type: "undelivered", key, failure });
      if (isUnanswered(error)) this.#fallBehind();
    }
  };

  signIn = (credentials: Credentials): Promise<void> =>
    this.#afterGreeting(() => this.#act(this.session.signIn(credentials)));

  /** `unprompted` when the site asks for it, and not someone who is looking at the chat. */
  signInThroughSite = async ({ unprompted = false } = {}): Promise<void> => {
    const assertion = await this.host.getAssertion();
    if (!assertion) throw new Problem(401, "no_assertion", "Sign in on this site first, then try again.");
    this.host.tabs.staysSignedOut = false;
    await this.#inTurn(() => this.#act(this.session.signIn({ assertion, unprompted })));
    // Its reply may have been the greeting as well.
    if (!this.#state.introduced) await this.catchUp();
  };

  confirm = (id: string, approve: boolean): Promise<void> =>
    this.#inTurn(async () => {
      try {
        await this.#act(this.session.confirm(id, approve));
      } catch (error) {
        if (isUnanswered(error)) throw new Problem(0, "offline", NO_ANSWER);
        if (!isVoid(error)) throw error;
        await this.#takeSnapshot();
      }
    });

  extend = async (): Promise<void> => {
    await this.#takeStatus(this.session.extend());
    this.host.tabs.tell("turn");
  };

  /** The screen is cleared on time even while a request hangs. */
  checkDeadlines(): void {
    const { lapsesAt } = this.#state;
    if (lapsesAt && msUntil(lapsesAt) < -LAPSE_GRACE_MS) this.#dispatch({ type: "lapsed" });
    this.catchUp();
  }

  /** Words answer only a read-back that was there to be read when they were written. */
  #answeredBy(typed: string): string {
    const { composed, composedFor, confirmation } = this.#state;
    const isDoubled = String(typed).trim().toLowerCase() === this.#lastTyped;
    if (isDoubled && performance.now() - this.#askedAt < SETTLE_MS) return "";
    return typed === composed ? composedFor : (confirmation?.id ?? "");
  }

  get #hasStragglers(): boolean {
    return this.#state.entries.some((entry) => entry.kind === "customer" && entry.unsent && entry.failure);
  }

  async #act(answer: Promise<Reply>): Promise<void> {
    try {
      this.#receive(await answer);
    } catch (error) {
      if (isUnanswered(error)) this.#fallBehind();
      throw error;
    }
  }

  async #afterGreeting(work: () => Promise<void>): Promise<void> {
    if (!this.#state.introduced) {
      setTimeout(this.#stream.resolve, STREAM_WAIT_MS);
      await this.#stream.promise;
    }
    return this.#inTurn(async () => {
      if (!this.#state.introduced) {
        const greeting = await this.session.greet();
        if (greeting) this.#receive(greeting);
        else await this.#takeSnapshot();
      }
      await work();
    });
  }

  #receive(reply: Reply): void {
    if (this.#state.seen.includes(reply.id) || this.#closed) return;
    this.#dispatch({ ...reply, type: "reply" });
    if (reply.voice) this.onPace?.(reply.voice);
    this.host.emit("banker-reply", { id: reply.id, intent: reply.intent });
    this.host.tabs.tell("turn");
    // Each turn moves the time at which the sign-in lapses, and only a stream would tell of a hand-off.
    if (this.#state.signedIn || !this.#streaming) this.#takeStatus(this.session.status()).catch(() => {});
  }

  /** A status may move deadlines. Whatever else has changed, a snapshot must explain. */
  async #takeStatus(asked: Promise<SessionStatus>): Promise<void> {
    const { seen, signedIn, confirmation } = this.#state;
    const status = await asked;
    if (seen !== this.#state.seen) return;
    if (status.signed_in !== signedIn || status.confirmation?.id !== confirmation?.id) return this.catchUp();
    this.#dispatch({ type: "status", status });
  }

  async #takeSnapshot(): Promise<void> {
    const { seen } = this.#state;
    const unsent = [...(this.#kept?.unsent ?? []), ...unsentOf(this.#state)].slice(0, MOST_ASKED_ABOUT);
    const snapshot = await this.session.snapshot(unsent.map(({ key }) => key));
    // The stream has brought a reply that may be newer.
    if (seen !== this.#state.seen) return this.#takeSnapshot();
    const kept = this.#kept;
    this.#kept = null;
    this.#dispatch({ type: "snapshot", snapshot, kept });
    if (this.#hasStragglers && !this.#streaming) this.#askLater();
    await this.#withdrawLapsed(snapshot);
  }

  /**
   * A read-back that is no longer open may have had a yes whose turn died. Declining it tells which: the
   * gateway repeats the outcome of one that was answered, and refuses one that never was.
   */
  async #withdrawLapsed({ messages, status }: Snapshot): Promise<void> {
    const id = messages.at(-1)?.reply?.confirmation?.id;
    if (!id || status.confirmation || id === this.#withdrawn) return;
    try {
      this.#receive(await this.session.confirm(id, false));
    } catch (error) {
      if (!isVoid(error)) throw error;
      this.#dispatch({ type: "note", text: RAN_OUT });
    }
    this.#withdrawn = id;
  }

  #fallBehind(): void {
    this.#dispatch({ type: "behind" });
    this.#askLater();
  }

  #askLater(): void {
    clearTimeout(this.#askAgain);
    this.#askAgain = setTimeout(() => this.#closed || this.catchUp(), ASK_AGAIN_MS);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #dispatch(action: Action): void {
    if (this.#closed || this.session.over) return;
    const before = this.#state;
    this.#state = reduce(before, action);
    if (this.#state === before) return;
    if (this.#state.confirmation?.id !== before.confirmation?.id) this.#askedAt = performance.now();
    if (!this.#kept && !this.host.kiosk) keep(this.host.tenant, this.#state);
    if (before.signedIn && !this.#state.signedIn) this.host.tabs.staysSignedOut = true;
    for (const listener of this.#listeners) listener();
    this.#announce(before, this.#state);
  }

  #announce(before: Conversation, { signedIn, handOff }: Conversation): void {
    if (signedIn !== before.signedIn) this.host.emit(signedIn ? "banker-sign-in" : "banker-sign-out", null);
    if (handOff?.status !== before.handOff?.status) {
      this.host.emit("banker-hand-off", { status: handOff?.status ?? "ended" });
    }
  }
}

const isVoid = (error: unknown) => error instanceof Problem && error.code === "confirmation_void";
