import asyncio

import httpx

from benchmarks.caller import over_websocket, visiting
from tests.gateway.staff.colleague import Colleague, eventually
from tests.media.speech import hear, say, silence


async def test_a_caller_asks_aloud_for_a_person_and_hears_what_they_write(demo):
    tenant = await demo.add_tenant()
    request = silence(0.2) + await asyncio.to_thread(say, "I want to talk to a real person.")
    async with (
        httpx.AsyncClient(base_url=demo.url, timeout=60) as http,
        demo.stores() as stores,
        visiting(demo.url, tenant.id) as visit,
        over_websocket(visit) as caller,
    ):
        admin = await Colleague.arrive(http, stores, tenant, "Ada", "admin")
        await admin.do("POST", "/duty", json={"on_duty": True})
        caller.say(request)
        await caller.next("speech_end")
        path = await admin.take_next()
        await caller.until(lambda: len(caller.seen("speech_end")) == 2)

        await admin.do("POST", f"{path}/messages", json={"text": "Good morning, how can I help?"})
        reply = await caller.next("reply", staff_name="Ada")
        await caller.next("speech_end", reply_id=reply["id"])

        async def answer_gap():
            return (await admin.do("GET", "/figures"))["gap_median_ms"]

        await eventually(answer_gap)
    heard = await asyncio.to_thread(hear, caller.pcm(since=reply["at"]), caller.sample_rate)
    assert "good morning" in heard.lower()
