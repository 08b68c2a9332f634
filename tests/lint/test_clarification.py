from dataclasses import replace

import pytest

from outscope.ambiguity.doubts import doubts
from outscope.core.choices import Choice


def analysis(divided, text):
    return next(divided.pipe([text]))


def test_a_clear_sentence_gets_no_question(divided):
    assert analysis(divided, "List all the makers.").clarification(threshold=0) is None


@pytest.mark.parametrize(
    "text",
    [
        "Delete unread letters and parcels.",
        "A supervisor shall approve all refunds.",
        "Show the total weight of all parcels.",
    ],
)
def test_each_option_gives_its_own_analysis_which_asks_no_more(divided, text):
    asked = analysis(divided, text).clarification(threshold=0)
    first, second = (option.analysis for option in asked.options)
    assert first.text == second.text == text
    assert first.readings(1)[0].logic != second.readings(1)[0].logic
    assert first.clarification(threshold=0) is second.clarification(threshold=0) is None


def test_a_plural_and_its_order_make_one_question(divided):
    whole = analysis(divided, "A supervisor shall approve all refunds.")
    start = whole.text.index("all refunds")
    choice = Choice("plural", start, start + 3, (1, 1), openness=0.7)
    (doubt,) = doubts(replace(whole, sentence=replace(whole.sentence, choices=(choice,))))
    assert doubt.wording.question == "Is it the same supervisor for every refund?"
    assert doubt.openness == 0.7


def test_an_aggregate_is_overall_or_for_each(divided):
    asked = analysis(divided, "Show the total weight of all parcels.").clarification(threshold=0)
    assert asked.question == "Do you want one overall figure, or one for each parcel?"
    meant = {option.text: option.analysis for option in asked.options}
    assert meant["One for each parcel"].scoping.outscopes(2, 1)
    assert meant["One overall figure"].scoping.outscopes(1, 2)
