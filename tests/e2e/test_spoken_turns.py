"""Real speech through the real demo. Nothing here is timed: the benchmarks do that."""

import asyncio
import re
from contextlib import asynccontextmanager

import numpy as np
import pytest
import soxr
from rapidfuzz import fuzz

from benchmarks.caller import over_websocket, visiting
from benchmarks.webrtc_caller import over_webrtc
from tests.media.speech import hear, say, silence

BALANCE = "What is the balance of my checking account?"


@asynccontextmanager
async def signed_in(demo):
    async with visiting(demo.url) as visit:
        await visit.sign_in(demo.account_number, demo.online_code)
        yield visit


async def spoken(text):
    return silence(0.2) + await asyncio.to_thread(say, text)


async def whole_reply(caller, since=0, **fields):
    reply = await caller.next("reply", since, **fields)
    await caller.next("speech_end", reply_id=reply["id"])
    return reply


async def transcribed(caller, reply):
    await asyncio.sleep(0.5)  # WebRTC's last packets
    pieces = [piece.pcm for piece in caller.audio if piece.arrived >= reply["at"] and any(piece.pcm)]
    return await asyncio.to_thread(hear, b"".join(pieces), caller.sample_rate)


async def stored_replies(visit):
    messages = (await visit.call("GET", "/transcript"))["messages"]
    return {message["reply"]["id"]: message["reply"] for message in messages if message["reply"]}


@pytest.mark.parametrize("over", [over_websocket, over_webrtc])
async def test_a_spoken_question_is_answered_aloud_with_the_banks_figure(demo, over):
    question = await spoken(BALANCE)
    async with signed_in(demo) as visit:
        amount = re.search(r"\$[\d,]+\.\d\d", (await visit.ask(BALANCE))["text"])[0]
        async with over(visit) as caller:
            caller.say(question)
            reply = await whole_reply(caller, intent="balance")
            await caller.next("state", reply["at"], state="listening")
            states = [event["state"] for event in caller.seen("state")]
            heard = await transcribed(caller, reply)

    # The balance varies, and Whisper may mishear a digit of it. The voice's own tests check figures exactly.
    assert fuzz.ratio(heard.lower(), reply["text"].lower()) > 70, heard
    assert amount in reply["text"]
    assert "balance" in caller.seen("transcript", final=True)[-1]["text"]
    speeches = caller.seen("speech", reply_id=reply["id"])
    assert [word["text"] for speech in speeches for word in speech["words"]] == reply["text"].split()
    assert all(speech["visemes"] for speech in speeches)
    assert states[-3:] == ["thinking", "speaking", "listening"]

    if over is over_webrtc:
        start, stop = caller.seen("speech_clock", reply_id=reply["id"])[:2]
        assert (start["ms"], start["playing"], stop["playing"]) == (0, True, False)
        assert (stop["rtp_timestamp"] - start["rtp_timestamp"]) % 2**32 / 48 == pytest.approx(
            stop["ms"], abs=1
        )


async def test_barge_in_notes_the_words_that_were_heard(demo):
    question = await spoken("Show me my recent transactions.")
    async with signed_in(demo) as visit, over_websocket(visit, greet=True) as caller:
        greeting = await caller.next("reply")
        await caller.until(lambda: len(caller.pcm()) > 2 * 1.5 * caller.sample_rate)
        caller.say(question)
        interrupted = await caller.next("interrupted")
        answer = await caller.next("reply", intent="transactions")

        heard = interrupted["heard_text"]
        assert interrupted["reply_id"] == greeting["id"]
        assert heard and heard != greeting["text"] and greeting["text"].startswith(heard)
        assert not [piece for piece in caller.audio if interrupted["at"] < piece.arrived < answer["at"]]
        stored = (await stored_replies(visit))[greeting["id"]]
        assert (stored["text"], stored["heard_text"]) == (greeting["text"], heard)


async def test_its_own_voice_and_an_okay_neither_end_the_reply_nor_become_a_turn(demo):
    okay = await spoken("Okay.")
    async with signed_in(demo) as visit, over_websocket(visit, live=False) as caller:
        loudspeaker = soxr.ResampleStream(caller.sample_rate, 16_000, 1, dtype="int16")
        caller.on_audio = lambda pcm: caller.send(
            (loudspeaker.resample_chunk(np.frombuffer(pcm, np.int16)) // 3).tobytes()
        )
        caller.tell("text", text=BALANCE)
        first = await whole_reply(caller)
        caller.on_audio = None

        caller.tell("text", text="help")
        await caller.next("speech", first["at"], reply_id=(await caller.next("reply", intent="help"))["id"])
        caller.send(okay + silence(1))
        await whole_reply(caller, intent="help")

    assert caller.seen("interrupted") == caller.seen("transcript", final=True) == []


async def test_sign_in_by_voice_from_a_client_that_sends_each_clip_at_once_and_stops(demo):
    async with visiting(demo.url) as visit, over_websocket(visit, live=False, audio=False) as caller:
        for words in (BALANCE, " ".join(demo.account_number), " ".join(demo.online_code)):
            count = len(caller.seen("reply"))
            caller.send(await spoken(words.replace(" ", ", ") if words[0].isdigit() else words))
            await caller.until(lambda count=count: len(caller.seen("reply")) > count)

    answer = caller.seen("reply")[-1]
    assert (answer["intent"], answer["signed_in"], caller.audio) == ("balance", True, [])
    assert not any(
        demo.online_code in re.sub(r"\D", "", event["text"]) for event in caller.seen("transcript")
    )


async def test_a_spoken_yes_confirms_only_a_read_back_that_was_heard(demo):
    yes = await spoken("Yes, please.") + silence(2)
    async with signed_in(demo) as visit, over_websocket(visit, live=False, speech_rate=1.5) as caller:
        caller.tell("text", text="Move $5 from checking to savings")
        await caller.next("speech")
        caller.tell("interrupt")
        since = (await caller.next("interrupted"))["at"]
        caller.send(yes)
        again = await whole_reply(caller, since)
        assert again["confirmation"]

        since = caller.events[-1]["at"]
        caller.send(yes)
        done = await caller.next("reply", since)
        assert (done["intent"], done["confirmation"]) == ("transfer", None)
        assert "$5.00" in done["text"]


async def test_a_voice_that_waits_for_a_screen_reader_can_be_stopped_before_it_starts(demo):
    async with signed_in(demo) as visit, over_websocket(visit, live=False, voice_delay_ms=5_000) as caller:
        caller.tell("text", text="Thank you")
        await caller.next("state", state="speaking")
        await asyncio.sleep(1)
        caller.tell("interrupt")
        assert (await caller.next("interrupted"))["heard_text"] == ""
        assert caller.seen("speech") == []


async def test_the_server_changes_its_voice_for_a_client_that_does_nothing(demo):
    async def answered(text):
        caller.tell("text", text=text)
        reply = await whole_reply(caller, said=text)
        return reply["voice"], np.frombuffer(caller.pcm(reply["at"]), "<i2")

    async with signed_in(demo) as visit, over_websocket(visit, live=False, speech_rate=1.5) as caller:
        _, before = await answered("What's my routing number?")
        for wish in ("Quieter", "Too loud", "Turn it down", "Slower", "Slow down"):
            voice, _ = await answered(wish)
        _, after = await answered("Say that again")

    assert (voice["gain_db"], voice["speech_rate"]) == (-12, 1)
    assert after.std() < before.std() / 2
    assert len(after) > len(before) * 1.1
