"""A terminal client of the gateway's text routes."""

import os
import re
import sys
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import httpx
from rich.padding import Padding
from rich.table import Table

from cli.common import console
from core.errors import BankerError
from core.replies import ChartCard, File, FilesCard, LinkCard, Message, NoticeCard, Reply, TableCard
from core.sessions import Appearance, NewSession, SessionStatus, SessionToken

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SAVE = re.compile(r"\s*/save\b(.*)")
_REFRESH_MARGIN = timedelta(minutes=5)
_POLL_SECONDS = 2


class _Refused(BankerError):
    def __init__(self, response: httpx.Response) -> None:
        is_problem = "problem+json" in response.headers.get("content-type", "")
        super().__init__(
            response.json()["detail"] if is_problem else f"{response.url}: HTTP {response.status_code}"
        )
        self.ends_session = response.status_code == 401


class _Chat:
    def __init__(self, http: httpx.Client, tenant: str, explain: bool) -> None:
        self._http = http
        self._options = {"explain": True} if explain else {}
        session = NewSession.model_validate(self._call("POST", "/v1/sessions", {"tenant": tenant}))
        self._path = f"/v1/sessions/{session.session_id}"
        self._use(session)
        self.appearance = Appearance.model_validate(self._call("GET", f"/v1/tenants/{tenant}"))
        self._shown: set[str] = set()
        self._files: list[File] = []
        self._handed_off = False
        self._turn = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def say(self, text: str) -> Reply:
        with self._turn:
            self._catch_up()
            reply = Reply.model_validate(
                self._in_session("POST", "/messages", {"text": text, **self._options})
            )
            for command in reply.commands or ():
                console.print(_plain(f"  → {command}"), style="magenta", markup=False)
            self._show_once(reply)
            if reply.expects == "one_time_code":
                self._show_the_phone()
            self._handed_off = self._handed_off or self._is_handed_off()
        return reply

    def save(self, number: str) -> None:
        """One of the files that were offered, into the current folder."""
        file = {str(place): each for place, each in enumerate(self._files, 1)}.get(number)
        # Any other kind of path might carry the token off to another host.
        if not file or not file.path.startswith("/v1/"):
            raise BankerError("Type /save and the number that is shown beside a file.")
        with self._turn:
            self._refresh_if_due()
            pdf = self._send("GET", file.path).content
        name = Path(_plain(file.name)).name
        try:
            with open(name, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as saved:
                saved.write(pdf)
        except OSError as error:
            raise BankerError(f"{name} wasn't saved: {error.strerror}.") from None
        console.print(f"Saved {name}.", soft_wrap=True)

    def close(self) -> None:
        self._closed.set()
        with self._turn:
            self._http.delete(self._path)

    def _show_the_phone(self) -> None:
        """Only the demo has one: a real bank's codes go to a real phone."""
        with suppress(_Refused, ValueError):
            for text in self._call("GET", "/site/phone")["messages"][:1]:
                console.print(_plain(f"  Text to {text['to']}: {text['text']}"), style="cyan", soft_wrap=True)

    def _watch(self) -> None:
        """Staff write when they like. A fault here is left for the customer's next turn to report."""
        while not self._closed.wait(_POLL_SECONDS):
            with self._turn, suppress(_Refused, httpx.TransportError):
                if not self._closed.is_set():
                    self._catch_up()

    def _catch_up(self) -> None:
        if self._handed_off:
            goes_on = self._is_handed_off()
            for message in map(Message.model_validate, self._in_session("GET", "/transcript")["messages"]):
                if message.reply:
                    self._show_once(message.reply)
            self._handed_off = goes_on

    def _is_handed_off(self) -> bool:
        return SessionStatus.model_validate(self._in_session("GET", "")).hand_off is not None

    def _show_once(self, reply: Reply) -> None:
        if reply.text and reply.id not in self._shown:
            self._shown.add(reply.id)
            _show(self.appearance.banker_name, reply, self._files)

    def _in_session(self, method: str, route: str, body: object = None) -> Any:
        self._refresh_if_due()
        return self._call(method, self._path + route, body)

    def _refresh_if_due(self) -> None:
        if self._expires_at - datetime.now(UTC) < _REFRESH_MARGIN:
            self._use(SessionToken.model_validate(self._call("POST", f"{self._path}/refresh")))

    def _use(self, token: SessionToken) -> None:
        self._http.headers["Authorization"] = f"Bearer {token.token}"
        self._expires_at = token.expires_at

    def _call(self, method: str, path: str, body: object = None) -> Any:
        return self._send(method, path, body).json()

    def _send(self, method: str, path: str, body: object = None) -> httpx.Response:
        response = self._http.request(method, path, json=body)
        if not response.is_success:
            raise _Refused(response)
        return response


def converse(url: str, tenant: str, explain: bool = False) -> None:
    try:
        with httpx.Client(base_url=url, timeout=60) as http:
            chat = _Chat(http, tenant, explain)
            try:
                _take_turns(chat)
            finally:
                chat.close()
    except (httpx.TransportError, httpx.InvalidURL):
        raise BankerError(f"No gateway answers at {url}. Start `banker demo`, or give --url.") from None


def _take_turns(chat: _Chat) -> None:
    name = chat.appearance.banker_name
    console.print(
        f"This is {name}, {chat.appearance.name}'s AI banker. Ctrl-D ends the session.", style="dim"
    )
    secret = False
    while True:
        try:
            text = console.input("You: ", password=secret and sys.stdin.isatty(), markup=False)
            if saving := _SAVE.fullmatch(text):
                chat.save(saving[1].strip())
            elif text.strip():
                reply = chat.say(text)
                secret = reply.expects == "sign_in" and (secret or any(map(str.isdecimal, text)))
        except EOFError:
            return
        except BankerError as refusal:
            if isinstance(refusal, _Refused) and refusal.ends_session:
                raise
            console.print(_plain(str(refusal)), style="red")


def _show(name: str, reply: Reply, files: list[File]) -> None:
    """The reply's files are added to `files`, and numbered by their places there."""
    console.print(_plain(f"{reply.staff_name or name}: {reply.text}"), style="bold")
    for card in reply.cards:
        if isinstance(card, LinkCard):
            is_a_page = card.url.lower().startswith(("http://", "https://"))
            address = card.url if is_a_page else "this link can't be opened"
            console.print(_plain(f"  {card.title}: {address}"), soft_wrap=True)
        elif isinstance(card, FilesCard):
            console.print(_plain(f"  {card.title}"))
            for file in card.files:
                files.append(file)
                console.print(_plain(f"  {file.label}: type /save {len(files)}"), soft_wrap=True)
        else:
            console.print(Padding(_as_table(card), (0, 0, 1, 2), expand=False), soft_wrap=False)
    for label, value in reply.confirmation.details.items() if reply.confirmation else ():
        console.print(_plain(f"  {label}: {value}"))
    for title, source in dict.fromkeys((citation.title, citation.source) for citation in reply.citations):
        console.print(_plain(f"  From {title} ({source})"), style="dim")


def _as_table(card: TableCard | ChartCard | NoticeCard) -> Table:
    match card:
        case TableCard():
            headers, rows = [column.label for column in card.columns], card.rows
        case ChartCard():
            headers = [card.title, card.period, card.previous_period or ""]
            rows = [[bar.label, bar.text, bar.previous_text or ""] for bar in card.bars]
        case NoticeCard():
            headers, rows = [card.title], [[card.text]]
    table = Table(*map(_plain, headers), box=None)
    for row in rows:
        table.add_row(*map(_plain, row))
    return table


def _plain(text: str) -> str:
    """A merchant's name must not be able to steer the terminal."""
    return _CONTROL_CHARACTERS.sub("", text)
