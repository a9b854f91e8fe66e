// @vitest-environment jsdom
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Host } from "../host";
import { msUntil } from "./http";
import { Session } from "./session";
import { Tabs } from "./tabs";

const MINUTE = 60_000;
const host = {
  tabs: null as unknown as Tabs,
  tenant: "demo",
  gateway: "http://gateway",
  getAssertion: async () => "jwt",
  followSitesLogin: async () => {},
  emit: vi.fn(),
};
const open = (singleSignOn = false) => Session.open(host as unknown as Host, singleSignOn);
const fetch = vi.fn<(url: string, init: RequestInit) => Promise<Response>>();
const closed = vi.fn();

const answer = (body: object, status = 200, headers = {}) =>
  fetch.mockResolvedValueOnce(Response.json(body, { status, headers }));
const token = (name: string) => ({
  session_id: name,
  token: name,
  close_token: "close",
  expires_at: new Date(Date.now() + 15 * MINUTE),
});
const bodies = () => fetch.mock.calls.map(([, init]) => init.body);

beforeEach(() => {
  vi.useFakeTimers();
  fetch.mockReset();
  closed.mockReset();
  vi.stubGlobal("fetch", async (url: string, init: RequestInit) => {
    if (init.method !== "DELETE") return fetch(url, init);
    closed(url.split("/").at(-1));
    return new Response(null, { status: 204 });
  });
  vi.stubGlobal(
    "BroadcastChannel",
    class {
      postMessage() {}
    },
  );
  sessionStorage.clear();
  localStorage.clear();
  host.tabs = new Tabs(host.tenant, host.gateway);
});
afterEach(() => vi.useRealTimers());

test("a token near its end is renewed once, however many calls need it", async () => {
  answer(token("first"));
  const session = await open();
  vi.advanceTimersByTime(11 * MINUTE);
  answer({ ...token("second"), session_id: "first" });
  expect(await Promise.all([session.token(), session.token()])).toEqual(["second", "second"]);
  expect(fetch).toHaveBeenCalledTimes(2);
});

test("a saved session that the gateway has forgotten is replaced", async () => {
  answer(token("old"));
  await open();
  answer({ code: "token_expired" }, 401);
  answer(token("new"));
  expect((await open()).id).toBe("new");
});

test("a wrong code doesn't end the session, and a revoked token does", async () => {
  answer(token("a"));
  const session = await open();
  answer({ code: "sign_in_refused", detail: "No match." }, 401);
  await expect(session.signIn({ assertion: "x" })).rejects.toThrow("No match.");
  expect(session.over).toBe(false);
  answer({ code: "session_closed" }, 401);
  await expect(session.status()).rejects.toMatchObject({ status: 401 });
  expect(session.over).toBe(true);
});

test("a message whose answer was lost is sent again under the same id", async () => {
  answer(token("a"));
  const session = await open();
  fetch.mockRejectedValueOnce(new TypeError("network"));
  answer({ id: "r" });
  const reply = session.say("hi", "k", "");
  await vi.advanceTimersByTimeAsync(1_000);
  expect(await reply).toEqual({ id: "r" });
  expect(bodies().slice(1)).toEqual(Array(2).fill('{"text":"hi","client_id":"k","confirmation_id":""}'));
});

test("a refused assertion still gives a session, and tells the page", async () => {
  answer({ code: "sign_in_refused", detail: "Expired." }, 401);
  answer(token("a"));
  await open(true);
  expect(bodies()).toEqual(['{"tenant":"demo","assertion":"jwt"}', '{"tenant":"demo"}']);
  expect(host.emit).toHaveBeenCalledWith("banker-error", { code: "sign_in_refused", message: "Expired." });
});

test("a logout while a signed-in session is being opened closes that session", async () => {
  fetch.mockImplementationOnce(async () => {
    await host.tabs.end("Bye");
    return Response.json(token("of someone who has left"));
  });
  answer(token("new"));
  expect((await open(true)).id).toBe("new");
  expect(bodies().at(-1)).toBe('{"tenant":"demo"}');
  expect(closed).toHaveBeenCalledWith("of someone who has left");
});

test("a logout where the chat was never used holds single sign-on back only while it may be under way", async () => {
  await host.tabs.end("Bye");
  expect(host.tabs.staysSignedOut).toBe(true);
  vi.setSystemTime(Date.now() + 60_000);
  expect(host.tabs.staysSignedOut).toBe(false);
});

test("a page that the Back button brings back learns that its session ended while it was away", async () => {
  host.tabs = new Tabs("unshared", host.gateway);
  answer(token("a"));
  await open();
  const onEnded = vi.fn();
  host.tabs.addEventListener("ended", onEnded);
  localStorage.removeItem("virtual-banker:unshared:named");
  dispatchEvent(new Event("pageshow"));
  expect(onEnded).toHaveBeenCalledOnce();
});

test("deadlines go by the gateway's clock when the device's is wrong", async () => {
  vi.setSystemTime("2030-01-01T13:00:00Z");
  answer(token("a"), 201, { Date: "Tue, 01 Jan 2030 12:00:00 GMT" });
  await open();
  expect(msUntil("2030-01-01T12:02:00Z")).toBe(2 * MINUTE);
});

test("a file's path can't send the token to another host", async () => {
  answer(token("a"));
  const session = await open();
  for (const path of ["@other.example/v1/", ".other.example/v1/", "https://other.example/v1/"]) {
    await expect(session.file(path)).rejects.toThrow("can’t be opened");
  }
  expect(fetch).toHaveBeenCalledTimes(1);
});
