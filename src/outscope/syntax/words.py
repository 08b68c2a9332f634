"""What the dictionary knows about single words."""

from __future__ import annotations

from functools import lru_cache

__all__ = ["inflect", "is_person", "lemma_of", "verb_tags"]

_KEPT = 50_000
_PEOPLE = """
    accountant actor administrator adult adviser agent applicant architect assistant athlete
    attendant aunt author baby baker boss boy brother buyer candidate captain chef child citizen
    clerk coach colleague consultant cook cousin customer dancer daughter designer detective
    developer director doctor driver editor employee employer engineer examiner expert farmer
    father friend gardener girl guard guest guide husband inspector instructor judge kid king
    lawyer leader lecturer lifeguard manager mayor mechanic member minister mother neighbor
    neighbour nurse officer owner painter parent passenger patient person philosopher
    photographer pilot player plumber poet president priest professor programmer pupil queen
    referee reporter representative researcher resident reviewer sailor secretary senator singer
    sister soldier son speaker student supervisor surgeon teacher tenant trainee translator tutor
    uncle user vet visitor volunteer voter waiter wife witness worker writer"""
_THINGS = """
    account bag bed bike book bottle box branch bridge building bus cabin car card chair
    chapter city class column country course cup database desk device directory door drawer
    email entry exam field file floor folder form garden gate hill house image island item job
    key lamp letter line list lock log machine meal note order page panel paper paragraph parcel
    photo picture plate problem record report request road room row school seat shelf ship shop
    song street table task test ticket town train tree village wall ward window word"""
_PERSON_ENDINGS = ("ician", "arian", "ologist", "alist", "ntist", "anist", "woman", "sman", "eman")
_THING_ENDINGS = ("tion", "sion", "ment", "ure", "ence", "ance")


@lru_cache(maxsize=_KEPT)
def lemma_of(word: str, pos: str) -> str | None:
    """The lemma of a lower-case word as a `NOUN`, `VERB`, `ADJ` or `ADV`; None if it is not one."""
    import lemminflect

    return next(iter(lemminflect.getAllLemmas(word, pos).get(pos, ())), None)


@lru_cache(maxsize=_KEPT)
def verb_tags(word: str) -> frozenset[str]:
    """The Penn tags that a lower-case word can have as a verb; *owned* has only `VBD`."""
    import lemminflect

    return frozenset(
        tag
        for lemma in lemminflect.getAllLemmas(word, "VERB").get("VERB", ())
        for tag, forms in lemminflect.getAllInflections(lemma, "VERB").items()
        if word in forms
    )


def inflect(lemma: str, tag: str) -> str:
    """The form of a lemma that has a Penn tag."""
    import lemminflect

    return str(next(iter(lemminflect.getInflection(lemma, tag)), lemma))


def is_person(noun: str) -> bool | None:
    """Whether a noun names a person, for the choice of *who* and *it*; None if that is unknown."""
    if noun in _PEOPLE.split() or noun.endswith(_PERSON_ENDINGS):
        return True
    return False if noun in _THINGS.split() or noun.endswith(_THING_ENDINGS) else None
