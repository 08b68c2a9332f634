import pytest

from outscope.core.errors import ModelError
from outscope.formats import qsd
from outscope.formats.brackets import bracketed
from outscope.workbench.augmentation import KEEPING, KINDS, augment
from outscope.workbench.augmentation.wordnet import WordNet


def variant(kind, line, order=None, **options):
    ((_, found),) = augment(qsd.loads(line + f"\nQSD: {order}" * bool(order)), [kind], **options)
    return (bracketed(found[0]), str(found[0].scoping)) if found else None


@pytest.fixture(scope="module")
def wordnet():
    try:
        return WordNet().folder
    except ModelError:
        pytest.skip("WordNet is not installed")


VOICES = [
    (
        "[1/ Each pupil] wrote [2/ a poem].",
        "1>2",
        "[1/ A poem] was written by [2/ each pupil].",
        "2>1",
    ),
    (
        "[1/ A fox] killed [2/ all the hens].",
        "1>2",
        "[1/ All the hens] were killed by [2/ a fox].",
        "2>1",
    ),
    (
        "[1/ A lock] protects [2/ every door].",
        "2>1",
        "[1/ Every door] is protected by [2/ a lock].",
        "1>2",
    ),
    (
        "[1/ Two cooks] have baked [2/ a cake].",
        "2>1",
        "[1/ A cake] has been baked by [2/ two cooks].",
        "1>2",
    ),
    (
        "[1/ Maria] is painting [2/ two doors].",
        "1>2",
        "[1/ Two doors] are being painted by [2/ Maria].",
        "2>1",
    ),
    (
        "[1/ The server] [2/ shall] send [3/ a token] to [4/ each client].",
        "1>2>3; 1>4>3",
        "[1/ A token] [2/ shall] be sent by [3/ the server] to [4/ each client].",
        "3>2,4; 2>1; 4>1",
    ),
]


@pytest.mark.parametrize(("active", "order", "passive", "moved"), VOICES)
def test_active_to_passive(active, order, passive, moved):
    assert variant("passive", active, order) == (passive, moved)


@pytest.mark.parametrize(("active", "order", "passive", "moved"), VOICES[:5:2] + VOICES[5:])
def test_passive_to_active(active, order, passive, moved):
    assert variant("active", passive, moved) == (
        active,
        str(qsd.loads(f"{active}\nQSD: {order}")[0].scoping),
    )


@pytest.mark.parametrize(
    ("kind", "line", "order"),
    [
        ("passive", "[1/ Every cabin] has [2/ a porthole].", "1>2"),
        ("passive", "[1/ Every pupil] signed [2/ his poem].", "1>2"),
        ("passive", "[1/ No pupil] wrote [2/ a poem].", "1>2"),
        ("passive", "[1/ Every pupil] did [2/ not] write [3/ a poem].", "1>2>3"),
        ("passive", "[1/ Three girls] ate [2/ two pizzas].", "1>2"),
        ("passive", "Did [1/ each pupil] write [2/ a poem]?", "1>2"),
        ("passive", "[1/ Each pupil] wrote [2/ a poem] and left.", "1>2"),
        ("passive", "word " * 300, None),
        ("active", "[1/ Every parcel] is delivered by [2/ noon].", "2>1"),
        ("active", "[1/ Every parcel] was delivered.", "-"),
        ("swap", "[1/ The king] gave [2/ every field] to [3/ a farmer].", "1>2>3"),
        ("switch", "[1/ All pupils] wrote [2/ a poem].", "1>2"),
    ],
)
def test_what_is_declined(kind, line, order):
    assert variant(kind, line, order) is None


def test_swapping_after_the_verb():
    double, single = (
        "[1/ She] gave [2/ each child] [3/ a pear].",
        "[1/ She] gave [2/ a pear] to [3/ each child].",
    )
    assert variant("swap", double, "1>2>3") == (single, "1>3>2")
    assert variant("swap", single, "1>3>2") == (double, "1>2>3")
    assert variant("swap", "[1/ We] met in [2/ a park] on [3/ Monday].", "-") == (
        "[1/ We] met on [2/ Monday] in [3/ a park].",
        "-",
    )


def test_marks_pairs_and_origin_go_along(run):
    corpus = (
        "# id = 7\n# domain = farm\n[1/ A fox] killed [2/ all the hens] before [3/ it] left.\n"
        "QSD: 1>2; 3>2\nDIST: 2\nREF: 3=1\nOPEN: 2~3\n\nEach pupil wrote a poem.\n"
    )
    result = run("augment", "-", "--kind", "passive", "--originals", stdin="# qsd = 1\n\n" + corpus)
    old, new, plain, unlabelled = qsd.loads(result.stdout)
    assert (str(new.scoping), new.refs, new.open_pairs) == ("2>1; 3>1", ((3, 2),), ((1, 3),))
    assert [item.marks for item in new.items] == [("DIST",), (), ()]
    assert new.meta == {
        "id": "7-passive",
        "domain": "farm",
        "group": old.group,
        "augmented": "passive",
    }
    assert (unlabelled.text, unlabelled.group) == ("A poem was written by each pupil.", plain.group)


def test_synonyms_keep_inflection_articles_and_quantifiers(wordnet):
    assert variant("synonym", "[1/ Every person] hired [2/ a lawyer].", "1>2", wordnet=wordnet) == (
        "[1/ Every person] hired [2/ an attorney].",
        "1>2",
    )
    found, _ = variant(
        "synonym", "[1/ Many men] bought [2/ a single pear].", "1>2", wordnet=wordnet
    )
    assert found == "[1/ Many men] purchased [2/ a single pear]."


def test_switching_quantifiers():
    assert variant("switch", "[1/ Every owl] caught [2/ a mouse].", "1>2") == (
        "[1/ An owl] caught [2/ every mouse].",
        "None",
    )


def test_the_other_kinds_need_new_labels(wordnet):
    kinds = [kind for kind in KINDS if kind not in KEEPING]
    corpus = qsd.loads("[1/ Every tall witness] hired [2/ a lawyer].\nQSD: 1>2")
    ((old, found),) = augment(corpus, kinds, wordnet=wordnet)
    assert [new.meta["augmented"] for new in found] == kinds
    assert {(new.scoping, new.meta["needs_labels"], new.group) for new in found} == {
        (None, "yes", old.group)
    }
    assert [len(new.text.split()) - len(old.text.split()) for new in found] == [0, 1, 0, -1]


def test_a_missing_wordnet_names_the_fix(tmp_path):
    with pytest.raises(ModelError, match="wordnet-base"):
        augment([], ["synonym"], wordnet=tmp_path)
