from dataclasses import replace

import pytest

from outscope.core.errors import ScopeError
from outscope.core.pairs import Pairs
from outscope.core.tree import Arc
from outscope.readings import contrast, rank_readings, unscoped_form
from outscope.readings.paraphrase.draft import Draft
from outscope.readings.paraphrase.options import option_note

REWRITES = {
    "[1/ A guard] stands at [2/ every gate]. | 2>1": (
        "For every gate, there is a guard who stands at it."
    ),
    "[1/ A guard] stands at [2/ every gate]. | 1>2": "There is one guard who stands at every gate.",
    "[1/ All the pupils] read [2/ a poem]. | 2>1 | CHOICE: -": (
        "There is one poem that all the pupils read."
    ),
    "[1/ All cooks] own [2/ a pan]. | 1>2": "For every cook, there is a pan that the cook owns.",
    "[1/ Every lamp] did [2/ not] work. | 2>1": "Not every lamp worked.",
    "[1/ Every lamp] did [2/ not] work. | 1>2": "No lamp worked.",
    "[1/ Mara] did[2/ n't] see [3/ a sign]. | 1,3>2": "There is a sign that Mara didn't see.",
    "[1/ Two clerks] checked [2/ a form]. | 1>2 | CHOICE: plural 0-3 together=1 each=3": (
        "Each of two clerks checked a form, not necessarily the same one."
    ),
    "Tie [1/ a tag] to [2/ each bag]. | 2>1": (
        "Tie a tag (not necessarily the same one) to each bag."
    ),
    "Tie [1/ a label] to [2/ each bag]. | 1>2": "Tie the same label to each bag.",
    "[1/ Every user] [2/ must] choose [3/ a name]. | 1,2>3": (
        "Every user must choose a name (not necessarily the same one for each user)."
    ),
    "[1/ Most pupils] sang [2/ two songs]. | 2>1": "There are two songs that most pupils sang.",
    "Does [1/ a guard] stand at [2/ every gate]? | 2>1": (
        "Does a guard (not necessarily the same one for each gate) stand at every gate?"
    ),
    "[1/ Every guest] sang and drank [2/ a toast]. | 2>1": (
        "Every guest sang and drank the same toast."
    ),
    "[1/ Guests] [2/ may] [3/ not] smoke. | 1>3>2": "Guests must not smoke.",
    "[1/ Four porters] lifted [2/ a piano]. | 2>1 | COLL: 1 | CHOICE: -": (
        "Four porters together lifted a piano."
    ),
    "[1/ Everyone] did [2/ not] come. | 1>2": "No one came.",
    "[1/ Everyone] did [2/ not] come. | 2>1": "Not everyone came.",
    "[1/ Mara] did [2/ not] read [3/ every page]. | 1>2>3": (
        "It is not the case that Mara read every page."
    ),
    "[1/ Mara] did [2/ not] read [3/ every page]. | 1>3>2": "Mara did not read any page.",
    "[1/ Every pupil] has [2/ a tutor]. | 2>1": "Every pupil has the same tutor.",
    "[1/ Every aunt] sent [2/ a card] to [3/ every niece]. | 2>1,3": (
        "There is one card that every aunt sent to every niece."
    ),
}
GLOSSES = {
    "[1/ Every pupil] read [2/ one and the same poem]. | 2>1": (
        "Every pupil read one and the same poem."
    ),
    "[1/ No two rooks] share [2/ a column]. | 1>2": "No two rooks share a column.",
    "[1/ Every cook] owns [2/ a different pan]. | 1>2": "Every cook owns a different pan.",
    "[1/ Not] [2/ every cook] owns [3/ a pan]. | 1>2>3": "Not every cook owns a pan.",
    "[1/ Most cooks] own [2/ no pan]. | 1>2": "Most cooks own no pan.",
    "[1/ A firm] sold [2/ all of its vans]. | 1>2": "A firm sold all of its vans.",
    "[1/ Every guest] [2/ must] [3/ not] smoke. | 2>3>1": (
        "Every guest must not smoke (meaning not every guest, though perhaps some)."
    ),
    "[1/ Mara] wrote to [2/ the mayor]. | -": "Mara wrote to the mayor.",
}


@pytest.mark.parametrize("block", [*REWRITES, *GLOSSES])
def test_paraphrase(block, ranked):
    top = ranked(block)[0]
    assert (top.paraphrase, top.rewritten) == ((REWRITES | GLOSSES)[block], block in REWRITES)


@pytest.mark.parametrize(
    ("block", "question", "said"),
    [
        (
            "Keep [1/ old maps] and [2/ books]. | - | CHOICE: modifier 5-8 near=4 all=6",
            'Does "old" apply to "books" as well as "maps"?',
            {"Keep old maps and old books.": True, "Keep books and old maps.": False},
        ),
        (
            "[1/ Ana] only reads [2/ mail] at [3/ noon]. | - | CHOICE: only 4-8 object=4 adjunct=6",
            'Does it mean only "at noon"?',
            {"Ana reads mail only at noon.": True, "Ana reads only mail at noon.": False},
        ),
    ],
)
def test_each_option_of_a_choice_has_its_own_paraphrase(block, question, said, ranked):
    found = ranked(block)
    assert {each.paraphrase: each.answer for each in found} == said
    assert {each.question for each in found} == {question}


@pytest.mark.parametrize(
    ("block", "edge", "said"),
    [
        (
            "[1/ The keeper] [2/ must] lock [3/ a gate].",
            (3, 2),
            "The keeper must lock a particular gate.",
        ),
        (
            "[1/ The keeper] [2/ must] lock [3/ a gate].",
            (2, 3),
            "The keeper must lock a gate (no particular gate is meant).",
        ),
        (
            "[1/ Any complaints] go to [2/ the warden]. | - | UNIV: 1",
            (1, 2),
            "Any complaints go to the warden (not necessarily the same one for each complaint).",
        ),
        ("[1/ Each guest] [2/ should] [3/ not] smoke.", (1, 3), "No guest should smoke."),
        ("[1/ A seat] is [2/ not] free.", (2, 1), "No seat is free."),
        (
            "Show [1/ the age and weight] of [2/ all pigs].",
            (1, 2),
            "Show the age and weight of all pigs (the same age and weight for every pig).",
        ),
        (
            "[1/ Lee] is [2/ the only judge] of [3/ each race].",
            (2, 3),
            'Lee is the only judge of each race ("the only judge" is the same for every race).',
        ),
        (
            "[1/ How many cakes] did [2/ each cook] bake?",
            (2, 1),
            "How many cakes did each cook bake? (Asking for a separate answer for each cook.)",
        ),
    ],
)
def test_an_order_is_said_with_words_that_fit_the_phrase(block, edge, said, labelled):
    assert contrast(labelled(block if "|" in block else f"{block} | -"), *edge).wide == said


def test_a_modifier_with_no_clean_edit_gets_a_note(labelled):
    block = "Bring [1/ maps], [2/ pens] and [3/ books] from [4/ home]. | -"
    sentence = labelled(f"{block} | CHOICE: modifier 27-31 near=6 all=4")
    words = [(0, 5, "VB", "ROOT", 0), (6, 10, "NNS", "dobj", 0), (10, 11, ",", "punct", 1)]
    words += [(12, 16, "NNS", "conj", 1), (17, 20, "CC", "cc", 3), (21, 26, "NNS", "conj", 3)]
    words += [(27, 31, "IN", "prep", 5), (32, 36, "NN", "pobj", 6), (36, 37, ".", "punct", 0)]
    sentence = replace(sentence, tree=tuple(Arc(*each) for each in words))
    found = rank_readings(sentence, Pairs.certain(sentence.scoping))
    assert [(each.paraphrase, each.rewritten) for each in found] == [
        (
            'Bring maps, pens and books from home ("from home" applies only to "books", not to '
            '"maps" or "pens").',
            False,
        ),
        ("Bring maps from home, pens from home and books from home.", True),
    ]


@pytest.mark.parametrize(
    ("block", "option", "note"),
    [
        (
            "At [1/ noon], [2/ the cook] lights [3/ the stove] and opens [4/ the door]. | - "
            "| CHOICE: modifier 0-2 near=4 all=6",
            "near",
            '"at noon" applies only to "lights the stove", not to "opens the door"',
        ),
        (
            "Bring [1/ maps], [2/ pens], [3/ ink] and [4/ books] that [5/ Ana] lent to [6/ us] "
            "before [7/ the start] of [8/ the long winter holidays]. | - "
            "| CHOICE: modifier 32-36 near=4 all=6",
            "near",
            '"that Ana lent to us before the start ..." applies only to "books", not to the rest '
            "of the list",
        ),
        (
            "[1/ Ana] does [2/ not] sing and dance. | 1>2 | CHOICE: negation 18-21 neither=1",
            "not-both",
            'meaning not both "sing" and "dance", though perhaps one',
        ),
        (
            "[1/ Ana] does [2/ not] sing and dance. | 1>2 | CHOICE: negation 18-21 neither=1",
            "neither",
            'meaning neither "sing" nor "dance"',
        ),
        (
            "Show [1/ the average age] of [2/ pupils]. | 1>2 | CHOICE: plural 24-30 each=1",
            "each",
            "meaning a separate result for each pupil",
        ),
        (
            "[1/ Ana] wants [2/ some tea]. | - | CHOICE: attitude 10-14 any=1",
            "any",
            '"some tea" means nothing in particular',
        ),
        (
            "Sell [1/ well-worn coats] and [2/ hats]. | - | CHOICE: modifier 5-9 near=1",
            "near",
            '"well-worn" applies only to "coats", not to "hats"',
        ),
        (
            "Draw [1/ a map] of [2/ the islands]. | 1>2 | CHOICE: plural 14-17 each=1",
            "together",
            "meaning one map for the islands together",
        ),
    ],
)
def test_a_note_names_the_phrases_that_its_option_is_about(block, option, note, labelled):
    form = unscoped_form(labelled(block))
    assert option_note(Draft(form), form.sentence.choices[0], option) == note


def test_a_note_quotes_no_words_that_an_edit_has_moved(ranked):
    found = ranked(
        "Keep [1/ old maps] and [2/ books] that [3/ Ana] lent to [4/ us] last winter. | - "
        "| CHOICE: modifier 5-8 near=4 all=6; modifier 24-28 near=4 all=6",
        k=4,
    )
    assert len(found) == 4
    for each in found:
        said, _, notes = each.paraphrase.partition(' ("')
        assert all(quote in said for quote in notes.split('"')[::2])


def test_a_rival_that_the_words_favour_is_still_said(ranked):
    block = "Count [1/ the number] of [2/ cats]. | 2>1 | CHOICE: plural 20-24 together=6 each=4"
    said = [each.paraphrase for each in ranked(block)]
    assert len(said) > 1
    assert not [each for each in said if "[reading" in each]


def test_any_has_no_rival_that_means_a_particular_one(labelled):
    sentence = labelled("[1/ Mara] did [2/ not] see [3/ any sign]. | 1>2>3")
    found = rank_readings(sentence, Pairs([[0, 0.9, 0.9], [0, 0, 0.7], [0, 0.3, 0]]))
    assert [each.paraphrase for each in found] == [sentence.text]


def test_readings_differ_in_their_paraphrases_and_answers(ranked):
    found = ranked("[1/ A tutor] [2/ must] give [3/ every pupil] [4/ a mark]. | 3>2>1,4", k=None)
    assert len({each.paraphrase for each in found}) == len(found) > 8
    assert found[0].question == found[1].question
    assert found[0].answer is not found[1].answer


@pytest.mark.parametrize(
    ("block", "question", "yes"),
    [
        ("[1/ A guard] stands at [2/ every gate].", "Is it the same guard for every gate?", (1, 2)),
        (
            "[1/ Each pupil] read [2/ two poems].",
            "Are they the same two poems for every pupil?",
            (2, 1),
        ),
        (
            "[1/ Every lamp] is [2/ not] lit.",
            'Does "not" with "every lamp" mean none at all?',
            (1, 2),
        ),
        ("[1/ Nobody] found [2/ an error].", "Is it about one particular error?", (2, 1)),
        ("Guests [1/ may] [2/ not] smoke.", 'Does "may not smoke" forbid this?', (2, 1)),
    ],
)
def test_contrast(block, question, yes, labelled):
    sentence = labelled(f"{block} | -")
    forward, backward = contrast(sentence, 1, 2), contrast(sentence, 2, 1)
    assert (forward.question, forward.yes) == (backward.question, backward.yes) == (question, yes)
    assert forward.wide == backward.narrow != forward.narrow == backward.wide


@pytest.mark.parametrize("pair", [(1, 1), (1, 3), (0, 1)])
def test_contrast_needs_two_items(pair, labelled):
    with pytest.raises(ScopeError):
        contrast(labelled("[1/ A guard] stands at [2/ every gate]. | -"), *pair)
