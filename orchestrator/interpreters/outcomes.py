"""Words about a change that was asked for earlier: "did it go through?", "undo that", "do it again"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from orchestrator.dialogue.commands import AskOutcome, CancelTask, Command, Redo, Undo
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.interpreters import follow_ups
from orchestrator.understanding.requests import is_fragment
from orchestrator.understanding.words import bare, word_set

_SUBJECT = r"(?:it|that|this|(?:the|my) (?:last )?(?P<{}>\w+(?: \w+)??))"
_ASKS_FOR_OUTCOME = re.compile(
    rf"\b(?:(?:did|has|was|is) {_SUBJECT.format('what')}(?: (?:already|actually|really|all|been))? "
    r"(?:go(?:ne)? thr(?:ough|u)|work|worked|sent|done|paid|arrive)"
    rf"|any (?:news|updates?)(?: (?:on|about) {_SUBJECT.format('topic')})?"
    rf"|(?P<when>when|how long) (?:will|does|until|till|before) {_SUBJECT.format('thing')} "
    r"(?:arrive|come|get|take))\b",
    re.IGNORECASE,
)
_PADDING = word_set("yes yeah ok okay so and but well then yet now already please hi hey um uh there here s")
_WANTS_IT_UNDONE = re.compile(
    r"\b(?:(?:undo|reverse|revert|recall|unsend)(?: (?:it|that|this|the (?:last )?(?:transfer"
    r"|payment))\b|\W*$)"
    r"|(?:take|get|want|bring) (?:it|that|(?:my|the) money) back|(?:that|it) was (?:a mistake|an accident)"
    r"|didn'?t mean to|(?:sent"
    r"|paid) (?:\w+ )?too much|wrong (?:person|amount|account))",
    re.IGNORECASE,
)
_CALLS_OFF = re.compile(
    r"(?:\w+ ){0,3}(?:cancel|stop|undo|remove|delete|turn off) (?:that|the|this) "
    r"(?:last )?(\w+(?: \w+)??)(?: please)?"
)
_WANTS_IT_AGAIN = re.compile(
    r"(?:\w+\W+){0,3}(?:(?:do|send|pay) (?:it|that|the same)|same(?: thing)?) again(?:\W+please)?\W*",
    re.IGNORECASE,
)


async def about_what_was_done(view: View, heard: UserInput) -> Sequence[Command]:
    named = (called_off := _CALLS_OFF.fullmatch(bare(heard.text))) and called_off[1]
    if view.state.agenda:
        in_hand = view.context.tasks.get(view.state.agenda[0].intent)
        return [CancelTask()] if in_hand and named in in_hand.nouns else []
    if command := follow_ups.about_it(view.state, heard.text):  # here, "cancel it" is no "never mind"
        return [command]
    if not (change := view.state.latest_change) or change.status == "declined":
        return []
    task = view.context.tasks.get(change.task)
    if task and task.moves_money and _WANTS_IT_AGAIN.fullmatch(heard.text):
        return [Redo()]
    return [Undo()] if (task and named in task.nouns) or _WANTS_IT_UNDONE.search(heard.text) else []


def split_off_question(view: View, heard: UserInput) -> tuple[Sequence[Command], UserInput | None]:
    """The question of what became of this conversation's change, and whatever else was asked with it."""
    if not (asked := _ASKS_FOR_OUTCOME.search(heard.text)):
        return [], heard
    state, tasks = view.state, view.context.tasks
    changing = [
        each.intent
        for each in state.agenda
        if state.read_back or (each.intent in tasks and tasks[each.intent].changes)
    ]
    noun = (asked["what"] or asked["topic"] or asked["thing"] or "one").lower().replace("new one", "one")
    known = [*changing, *(change.task for change in state.changes)]
    meant = tuple(dict.fromkeys(name for name in known if name in tasks and noun in tasks[name].nouns))
    is_ahead = changing and asked["when"]  # "how long will it take?" is then for the documents
    if is_ahead or not (meant or (noun == "one" and (changing or state.latest_change))):
        return [], heard
    rest = f"{heard.text[: asked.start()]} {heard.text[asked.end() :]}".strip(" ,.?!")
    if set(bare(rest).split()) <= _PADDING:
        return [AskOutcome(meant)], None
    # "Did the payment go through to Sam?" may be about another.
    return ([], heard) if is_fragment(rest) else ([AskOutcome(meant)], replace(heard, text=rest))
