/** The staff's routes, as one signed-in member calls them. */

import { createContext, use } from "react";
import { saveAs } from "../saveAs";
import { answered, bodyOf, Problem, request } from "../session/http";
import type { LoadedDocument, StaffProfile, StaffSignIn } from "../wire";

const ROUTES = "/v1/staff";
const FILE_DEADLINE_MS = 600_000;

export type Credentials = { key: string } | { tenant: string; assertion: string };

export const signIn = (credentials: Credentials) =>
  request<StaffSignIn>("POST", `${ROUTES}/sign-in`, undefined, credentials);

export class Staff {
  readonly profile: StaffProfile;
  readonly #token: string;
  readonly #times: Intl.DateTimeFormat;

  constructor(
    { token, profile }: StaffSignIn,
    private readonly onSignedOut: (why: string | null) => void,
  ) {
    this.profile = profile;
    this.#token = token;
    this.#times = new Intl.DateTimeFormat(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
      timeZone: profile.time_zone,
    });
  }

  get isAdmin(): boolean {
    return this.profile.role === "admin";
  }

  /** A timestamp, in the bank's time zone. */
  when(timestamp: string): string {
    return this.#times.format(new Date(timestamp));
  }

  async call<T>(method: string, path: string, body?: unknown): Promise<T> {
    try {
      return await request<T>(method, ROUTES + path, this.#token, body);
    } catch (error) {
      if (error instanceof Problem && error.status === 401) this.onSignedOut("Your sign-in has ended.");
      throw error;
    }
  }

  async upload(file: File, replace: boolean): Promise<LoadedDocument> {
    const response = await this.#transfer(
      `/documents?${new URLSearchParams({ name: file.name, replace: `${replace}` })}`,
      file,
    );
    return bodyOf(response);
  }

  async download(path: string, name: string, body: unknown = {}): Promise<void> {
    const response = await this.#transfer(
      path,
      new Blob([JSON.stringify(body)], { type: "application/json" }),
    );
    saveAs(name, await response.blob());
  }

  async signOut(): Promise<void> {
    // The screen is cleared whether or not the gateway heard.
    await this.call("POST", "/sign-out").catch(() => {});
    this.onSignedOut(null);
  }

  /** Files aren't JSON, and take longer than other requests may. */
  async #transfer(path: string, body: Blob): Promise<Response> {
    const response = await answered(ROUTES + path, {
      method: "POST",
      headers: { Authorization: `Bearer ${this.#token}` },
      body,
      signal: AbortSignal.timeout(FILE_DEADLINE_MS),
    });
    return response.ok ? response : bodyOf<never>(response);
  }
}

export const StaffContext = createContext<Staff | null>(null);

export const useStaff = () => use(StaffContext) as Staff;
