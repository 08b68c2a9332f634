import pytest

from outscope.core.errors import InputError
from outscope.formats import qsd
from outscope.workbench.articles import article
from outscope.workbench.templates import generate, read_words

WORDS = {"NP1": ["child"], "NP2": ["box"], "V": ["carry"], "ADJ": ["empty"], "AUX": ["be"]}


@pytest.mark.parametrize(
    ("template", "sentence"),
    [
        ("each [NP1] [V] a [NP2]", "Each child carries a box"),
        ("All [NP1] [V] a [ADJ] [NP2].", "All children carry an empty box."),
        ("At least one [NP1] [V] two [ADJ] [NP2].", "At least one child carries two empty boxes."),
        ("One of the [NP1] [V] an [NP2].", "One of the children carries a box."),
        (
            "Some of the [NP1] [V] a number of [NP2].",
            "Some of the children carry a number of boxes.",
        ),
        (
            "Both [NP2] [AUX] [V] by exactly one [NP1].",
            "Both boxes are carried by exactly one child.",
        ),
        ("Most [NP1] does not [V] every [NP2].", "Most children do not carry every box."),
        (
            "Every [NP1] must have [V] some [NP2:plural].",
            "Every child must have carried some boxes.",
        ),
        ("A [NP1] with two [NP2] is [V:ing] it.", "A child with two boxes is carrying it."),
        ("In every [NP2], several [NP1] [V] it.", "In every box, several children carry it."),
        ("Everyone [V] a [np2].", "Everyone carries a box."),
        ("Everyone has a [NP2] that was [V].", "Everyone has a box that was carried."),
        ("Another [NP1] [V:past] few [NP2].", "Another child carried few boxes."),
    ],
)
def test_agreement_and_articles(template, sentence):
    assert [each.text for each in generate(templates=[template], words=WORDS)] == [sentence]


def test_articles_go_by_sound():
    an = ["hour", "heir", "umbrella", "usher", "uninvited", "SSH", "8-bit", "11", "X-ray", "Apple"]
    a = ["unit", "user", "European", "one-way", "house", "USB", "NATO", "110", "Fox", "uniform"]
    assert [article(word) for word in an + a] == ["an"] * len(an) + ["a"] * len(a)


def test_every_sentence_comes_once_and_no_noun_twice():
    words = {"NP": ["cat", "dog", "owl"], "V": ["see", "wake up"]}
    texts = [s.text for s in generate(99, templates=["Each [NP1] [V] a [NP2]."], words=words)]
    assert len(texts) == len(set(texts)) == 12
    assert "Each cat wakes up an owl." in texts


def test_a_huge_product_is_sampled_by_seed():
    template = " ".join(f"[X{n}]" for n in range(40))
    first, again, other = (
        list(generate(3, templates=[template], words={"X": list("bcdefg")}, seed=seed))
        for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("template", "message"),
    [("A [NP1", "cannot read the slot"), ("A [PET]", "word list PET"), ("[V:soon]", "past, base")],
)
def test_bad_templates(template, message):
    with pytest.raises(InputError, match=message):
        generate(templates=[template], words=WORDS)


def test_word_files():
    assert read_words(["# pets", "np1: cat,  sea lion,", "", "NP1 = dog"]) == {
        "NP1": ["cat", "sea lion", "dog"]
    }
    with pytest.raises(InputError, match=":2: expected a line like"):
        read_words(["V: see", "cat"])


def test_the_command_writes_unlabelled_sentences(run):
    sentences = qsd.loads(
        run("generate", "-n", 30, "--words", "-", stdin="NP: cat, owl, ox").stdout
    )
    assert len({sentence.text for sentence in sentences}) == 30
    assert all(sentence.scoping is None for sentence in sentences)
    assert all(any(n in s.text for n in ("cat", "owl", "ox")) for s in sentences)
