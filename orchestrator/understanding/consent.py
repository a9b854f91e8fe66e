"""Consent takes two keys: every word is one of assent or courtesy, and the model agrees that it is a yes.

The vocabulary alone would take "is that correct". The model alone might one day take "yes, but sixty".
"""

from collections.abc import Sequence

from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.words import bare, is_hesitation, plain, word_set

_ASSENT = word_set("""
    y yes yea yeah yep yup yah ya yeh yeap yas aye ok okay k kk okie okey dokey alright right sure thing
    course absolutely definitely certainly affirmative correct correctly exactly precisely totally indeed
    agree agreed approve approved confirm confirmed accept authorize go ahead on proceed continue do deal
    looks sounds seems works work accurate true fine good great perfect perfectly excellent wonderful spot
    make so means got yest same found understand understood
""")
_COURTESY = word_set("""
    please pls plz kindly thanks thank thx ty cheers very much lot sir maam madam miss dear mate buddy man bro
    dude bunch friend lovely cool awesome oh well now then away asap just lets appreciate too
""")
_GRAMMAR = word_set("""
    i im id ill me my you youre youve it its that thats thatll this them those these the a all everything
    everythings is are am be would will can have like want wanted need needed said asked what to of for
    with by and details info information money payment transfer bill card charge
""")
# A screen reader says the button's name, and the microphone hears it. "Go" may be a misheard "no",
# and "do" a "two".
_UNSAFE_ALOUD = ("confirm", "approve", "go", "go on", "ya", "k", "do")
_LONGEST = 30
"""Words. No plain answer is longer."""
_SURE = 0.8


def has_only_assent(text: str, verbs: Sequence[str] = ()) -> bool:
    """`verbs` are the action's own, so that "yes, freeze it" agrees to a freeze and not to a transfer."""
    said = [word for word in bare(text).split() if not is_hesitation(word)]
    known = _ASSENT | _COURTESY | _GRAMMAR | word_set(" ".join(verbs))
    # A question mark or an emoji may mean anything.
    is_plain = all(each.isalnum() or each in " .,!'\"-" for each in plain(text))
    return (
        is_plain
        and 0 < len(said) <= _LONGEST
        and all(word in known or word.rstrip("s") == "ye" for word in said)
    )


def is_consent(
    text: str, requests: Sequence[Meaning], verbs: Sequence[str] = (), *, spoken: bool = False
) -> bool:
    agrees = all(each.intent == "yes" and each.confidence >= _SURE for each in requests)
    return agrees and has_only_assent(text, verbs) and not (spoken and bare(text) in _UNSAFE_ALOUD)
