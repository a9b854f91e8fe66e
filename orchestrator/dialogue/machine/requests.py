"""Rules for the agenda: a request starts, gets its slots, and ends."""

from dataclasses import replace

from orchestrator.dialogue import commands as c
from orchestrator.dialogue import events as e
from orchestrator.dialogue import phrases
from orchestrator.dialogue import waiting as w
from orchestrator.dialogue.context import HUMAN, QUESTION
from orchestrator.dialogue.machine.step import Step, rule
from orchestrator.dialogue.waiting import Request
from orchestrator.tasks.kit.errand import Words

_MOST_WORDS = 16


@rule.register
def _start_task(command: c.StartTask, step: Step) -> None:
    state, words = step.state, command.words
    in_one_breath = any(not step.is_earlier(each) for each in state.agenda)
    earlier = state.agenda[0] if state.agenda else state.finished
    if command.refers_back and earlier and not in_one_breath:
        words = (*step.shared(earlier, command.intent), *words)
    refers_back = command.refers_back and in_one_breath and state.agenda[0].intent != command.intent
    step.start(
        Request(command.intent, _bounded(words), command.steps, refers_back=refers_back), command.place
    )


@rule.register
def _fill_slot(command: c.FillSlot, step: Step) -> None:
    step.set_in_hand(words=_bounded((*step.state.agenda[0].words, *command.words)), digressions=0)
    step.interrupt()


def _bounded(words: tuple[Words, ...]) -> tuple[Words, ...]:
    """The first words say most, so when there are too many it is those after them that go."""
    return words if len(words) <= _MOST_WORDS else (words[0], *words[1 - _MOST_WORDS :])


@rule.register
def _accept_offer(command: c.AcceptOffer, step: Step) -> None:
    if command.position < len(step.state.offers):
        step.accept(step.state.offers[command.position], command.words)
    else:
        rule(c.Clarify(), step)


@rule.register
def _ask_documents(command: c.AskDocuments, step: Step) -> None:
    step.start(Request(QUESTION, (Words(text=command.question, meaning=command.meaning),)))


@rule.register
def _cancel(_: c.CancelTask, step: Step) -> None:
    state = step.state
    if state.read_back:
        step.decline(replace(state.read_back, step=None))
        step.set(finished=step.state.finished and replace(step.state.finished, declined_in=None))
        step.drop_all(phrases.THE_REST_TOO)
    elif state.is_busy:
        step.about("sign_in")
        word = phrases.cancelled(state, step.context)
        step.emit(*([] if state.agenda else [word]))
        step.drop_all(word)
    else:
        step.emit(*phrases.nothing_to_cancel(state, step.context))
        step.wait(w.Working())
        return
    step.emit(phrases.what_else(step.context))


@rule.register
def _delegated(event: e.Delegated, step: Step) -> None:
    step.set_in_hand(intent=event.intent)


@rule.register
def _asked(event: e.Asked, step: Step) -> None:
    if isinstance(event.awaited, w.ForSlot):
        step.set_in_hand(asked=(event.awaited.slot, event.problem))
    step.wait(event.awaited)
    step.set(focus=event.question.focus)
    step.emit(event.question)


@rule.register
def _finished(event: e.Finished, step: Step) -> None:
    request = step.state.agenda[0]
    if event.outcome == "failed":
        step.fail(event.answer)
        return
    step.finish(event.outcome)
    is_aside = request.intent == QUESTION
    focus = step.state.focus.after(request.words[-1].text) if is_aside else event.answer.focus
    step.set(topic=event.topic or step.state.topic, misses=0, focus=focus)
    if request.callback:
        step.set(callback_filed_in=step.turn)
    elif request.intent == HUMAN:
        step.drop(lambda each: each.made_in != request.made_in)
        step.wait(w.Working())
    step.emit(event.answer)


@rule.register
def _bank_down(_: e.BankDown, step: Step) -> None:
    """Whatever else waits needs the bank too."""
    request = step.state.agenda[0]
    word = phrases.bank_down(request, step.state, step.context)
    step.fail(replace(word, question="", offers=()))
    step.drop(lambda each: each.intent != HUMAN and each.intent in step.context.tasks)
    step.emit(replace(word, text=""))


@rule.register
def _drained(_: e.Drained, step: Step) -> None:
    awaited = step.state.awaited
    if isinstance(awaited, w.ForCredentials):
        step.ask_to_sign_in()
    else:
        step.wait(awaited if isinstance(awaited, w.Paused) else w.Idle())
