/** JSON over HTTP to the gateway, with a deadline, and the gateway's idea of the time. */

const DEADLINE_MS = 30_000;
const FILE_DEADLINE_MS = 120_000;
/** The Date header counts whole seconds and takes time to arrive, so less than this means nothing. */
const SKEW_NOISE_MS = 5_000;
const NO_CONTENT = 204;
const RETRY_DELAYS_MS = [500, 1_500, 4_000];

/** An RFC 9457 problem, or with status 0 a request that got no answer. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
  ) {
    super(detail);
  }

  /** Whether the same request might yet succeed. */
  get passing(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

let skewMs = 0;

/** Milliseconds until one of the gateway's timestamps, even on a device whose clock is wrong. */
export function msUntil(timestamp: string): number {
  return Date.parse(timestamp) - Date.now() - skewMs;
}

/** For a message that counts once however often it is sent. Not randomUUID, which an insecure page lacks. */
export const newClientId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function request<T>(method: string, url: string, token?: string, body?: unknown): Promise<T> {
  const response = await answered(url, {
    method,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body !== undefined && { "Content-Type": "application/json" }),
    },
    body: JSON.stringify(body),
    credentials: "omit",
    signal: AbortSignal.timeout(DEADLINE_MS),
  });
  return bodyOf<T>(response);
}

export async function requestFile(url: string, token: string): Promise<Blob> {
  const response = await answered(url, {
    headers: { Authorization: `Bearer ${token}` },
    credentials: "omit",
    signal: AbortSignal.timeout(FILE_DEADLINE_MS),
  });
  return response.ok ? response.blob().catch(offline) : bodyOf<never>(response);
}

function offline(): never {
  throw new Problem(0, "offline", "We can’t reach the bank just now. Check your connection.");
}

export async function answered(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(offline);
  const skew = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  if (!Number.isNaN(skew)) skewMs = Math.abs(skew) > SKEW_NOISE_MS ? skew : 0;
  return response;
}

/** Throws the problem that it tells of. */
export async function bodyOf<T>(response: Response): Promise<T> {
  const answer = await response.json().catch(() => undefined);
  if (response.status === NO_CONTENT || (response.ok && answer !== undefined)) return answer;
  const detail =
    typeof answer?.detail === "string" ? answer.detail : "Something went wrong. Please try again.";
  throw new Problem(response.ok ? 0 : response.status, answer?.code ?? "failed", detail);
}

/** What was asked for may have been done all the same. */
export const isUnanswered = (error: unknown) => error instanceof Problem && error.passing;

/** Only for a request that does nothing more when it is repeated. */
export async function retried<T>(send: () => Promise<T>): Promise<T> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await send();
    } catch (error) {
      if (!isUnanswered(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return send();
}

export function explain(error: unknown): string {
  return error instanceof Problem ? error.message : "Something went wrong. Please try again.";
}
