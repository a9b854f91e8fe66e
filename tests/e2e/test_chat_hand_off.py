import asyncio
from asyncio.subprocess import PIPE

import httpx

from tests.demo import BANKER
from tests.gateway.staff.colleague import Colleague


async def test_the_terminal_shows_what_staff_write_without_waiting_for_a_turn(demo):
    tenant = await demo.add_tenant()
    async with httpx.AsyncClient(base_url=demo.url, timeout=60) as http, demo.stores() as stores:
        admin = await Colleague.arrive(http, stores, tenant, "Ada", "admin")
        await admin.do("POST", "/duty", json={"on_duty": True})
        command = [*BANKER, "chat", "--url", demo.url, "--tenant", tenant.id]
        chat = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        try:
            async with asyncio.timeout(90):
                chat.stdin.write(b"I want to talk to a person\n")
                await chat.stdout.readuntil(b"in the queue")
                path = await admin.take_next()
                await admin.do("POST", f"{path}/messages", json={"text": "Good morning."})
                shown = await chat.stdout.readuntil(b"Ada: Good morning.")
        finally:
            rest, _ = await chat.communicate(b"thanks\n")
    assert b"has joined us" in shown
    assert (chat.returncode, rest.count(b":")) == (0, rest.count(b"You:"))
