"""The closed classes of words that have a rule of their own."""

from __future__ import annotations


def _words(listed: str) -> frozenset[str]:
    return frozenset(each.strip() for each in listed.split(","))


CONDITIONS = {
    **dict.fromkeys(
        _words(
            """if, when, whenever, where, wherever, once, provided, provided that, providing that,
            providing,
            on condition that, as long as, so long as, as soon as, in the event that, in case,
            to the extent that, if and when, assuming, should, had, in the event, in cases where"""
        ),
        "if",
    ),
    **dict.fromkeys(
        _words("unless, unless and until, except if, except when, except where"), "unless"
    ),
    **dict.fromkeys(_words("if and only if, iff, when and only when, just in case"), "iff"),
}
CONTINGENCIES = _words("in case of, in the case of, in the event of")
TEMPORAL = _words("when, once, as soon as, where")
"""Conditions that, in the past tense, tell of one occasion."""
LOOSE = _words("although, though, even though, whereas, so, except that, now that, for, but")
"""Conjunctions whose clause is asserted beside the main one, and bears on it no further."""
REASONS = _words("because, since")

IDLE = _words(
    """also, however, then, therefore, thus, hence, so, please, just, still, already, yet, too,
    even, moreover, furthermore, additionally, nevertheless, nonetheless, indeed, actually,
    really, simply, finally, anymore, ever, respectively, consequently, hereby,
    instead, rather, either, each, all, both, as well, for example, for instance, of course,
    in fact, in addition, in particular, in other words, at all, in turn, in total, in all,
    and so on, etc, etc., e.g., i.e., e.g, i.e, namely, anyway, anyways, least, oh, yes,
    ok, okay, altogether, else, that is, on the other hand,
    on the one hand, in contrast, by contrast, to begin with, without loss of generality,
    in any case, after all, as it turns out, as the case may be, if any, by the way, to be clear,
    to summarize, in short, for that matter, as such, all together, total"""
)
"""Adverbs that add nothing to a formula."""
BINDING = _words(
    """former, formerly, fake, false, alleged, allegedly, supposed, supposedly, so-called,
    would-be, potential, potentially, possible, possibly, prospective, future, apparent,
    apparently, seemingly, purported, putative, counterfeit, fictitious, imaginary, mock, pseudo,
    ex, non, almost, nearly, probably, perhaps, maybe, reportedly, presumably, partly, partially,
    optionally, likely"""
)
"""Modifiers that cannot be dropped: a former judge is no judge."""

MODAL_VERBS = {"have": "must", "need": "must", "ought": "should", "got": "must"}
MODAL_STATES = {
    **dict.fromkeys(_words("required, obliged, obligated, bound"), "must"),
    **dict.fromkeys(_words("allowed, permitted, entitled, free, authorized, authorised"), "may"),
    "able": "can",
    "supposed": "should",
}
DENIED_STATES = {"unable": "can", "forbidden": "may", "prohibited": "may", "barred": "may"}
"""These, like `MODAL_VERBS` and `MODAL_STATES`, are modals when a verb follows."""
FULL_WORDS = {
    "need": "must",
    "ca": "can",
    "sha": "shall",
    "n't": "not",
    "nt": "not",
    "w/o": "without",
}
NECESSITY = _words("must, shall, should, ought, might")
"""Modals that outscope a *not* after them."""

SPEECH = _words(
    """say, tell, think, believe, add, note, report, write, claim, argue, ask, explain, suggest,
    guess, suppose, know, hope, admit, warn, insist, state, reply, feel, mean, seem"""
)
"""Verbs whose complement may come first."""
IMPERSONAL = _words("be, seem, appear, suffice, matter")
"""Verbs whose *it* stands for a later clause."""
SEEKING = _words("want, need, seek, require, look, owe, desire, wish, request, order, lack")
JUDGING = _words("consider, deem, call, name, declare, make, designate")
"""Verbs whose passive says what its subject is."""
PLANS = _words(
    """aim, alternative, answer, approach, effect, goal, idea, intent, intention, job, method,
    motivation, objective, option, plan, point, problem, purpose, reason, result, role, solution,
    step, strategy, task, thing, trick, way, this, that, it, which"""
)
"""Subjects that *are* an infinitive: *the aim is to win*. Any other that *is to win* must."""
CAUSING = _words(
    """advise, allow, ask, assume, authorize, believe, cause, compel, configure, consider, convince,
    declare, deem, define, design, direct, empower, enable, encourage, entitle, expect, find, force,
    get, help, hire, instruct, intend, invite, know, lead, let, like, make, oblige, order, permit,
    persuade, prefer, presume, program, prove, remind, request, require, schedule, set, show, teach,
    tell, train, trust, urge, want, wish"""
)
"""Verbs whose object does what an infinitive after it says, even if it is a thing."""
HAVING = _words("have, reserve, retain, get, need, make, lack")
"""Verbs whose subject does what an infinitive on their object says."""
HINDERING = _words("prevent, keep, stop, prohibit, bar, preclude, exempt, discourage, restrict")
"""Verbs whose object does not do what follows their *from*."""
UNIQUE = _words("current, last, next, previous, present, whole, entire")
"""Adjectives that make a singular definite, even with no article."""
DISTANCES = _words("ago, later, earlier, away, apart")
"""Adverbs that take a measure before them."""
KINDS = _words("kind, type, sort, form, species")
PORTIONS = _words("piece, slice, loaf, bit, grain, drop, lump, sheet")
"""Nouns for an amount of what follows their *of*, which are that stuff themselves."""
HELPINGS = _words("glass, cup, mug, bottle, can, bowl, plate, bag, box, spoon")
CONSUMING = _words("drink, eat, sip, swallow, consume, pour, spill")
"""Verbs that act on what one of `HELPINGS` holds."""
OCCASIONS = _words(
    """time, need, reason, right, chance, opportunity, way, place, space, room, ability, scheme,
    plan, method, mechanism, attempt, obligation, request, option, permission, authority, power,
    effort, decision, proposal, failure, duty, agreement, intention, requirement, incentive"""
)
"""Nouns that are no object of an infinitive after them: *time to read*."""
LOCATING = _words("located, situated")
"""Passives that say no more than their prepositions."""
MAKING = _words(
    """create, make, add, generate, write, build, insert, produce, use, provide, send, give, buy,
    draw, append, include, specify, set"""
)
"""Verbs whose bare plural object means some, even in a command."""
SWEEPING = _words("find, locate, list, show, display, count, delete, remove, clear, kill")
"""Verbs whose bare plural object means all of them, in a command."""
SOURCES = _words("in, inside, within, under, on, at, from, of, for")
"""Prepositions after which *all files in A and B* are those in either."""
SUMMING = _words("total, average, mean, median, maximum, minimum")
AGGREGATES = SUMMING | _words("number, count, sum, list, set, group, pair")
"""Nouns that take a plural as a whole. Those of `SUMMING` do so as modifiers too."""
MEASURES = AGGREGATES | _words("size, amount, length, weight, usage, checksum, hash")
"""Nouns for a figure, which a plural can have as a whole or for each member."""
TALLYING = _words("count, tally, sum, total, average")
"""Verbs that make one figure of their object."""
EXAMPLES = _words(
    """including, such as, including but not limited to, including without limitation, e.g., like"""
) | {"including, but not limited to", "including, without limitation"}
RELATIVES = _words("who, whom, which, that")
RELATIVE_ADVERBS = {"where": "in", "wherein": "in", "when": "at", "whereby": "by", "why": "for"}
ASKING_ADVERBS = {
    "where": ("in", "place"),
    "when": ("at", "time"),
    "why": ("for", "reason"),
    "how": ("by", "way"),
}
CUMULATIVE = "cumulative"
"""A third option of a `plural` choice, which is tried only where all readings are asked for."""
TIMES = {"once": "1", "twice": "2", "thrice": "3"}
