"""The choices are given here, so only the trees are the model's."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outscope.core.choices import OPTIONS, Choice
from outscope.core.items import items_from_spans
from outscope.core.sentence import Sentence
from outscope.core.tree import Arc
from outscope.wording import Edit, Words, word_choice, word_pair
from outscope.wording.flaws import flaws
from outscope.wording.modifiers import UNSURE


def worded(nlp, kind, marked, **votes):
    """The anchor stands between asterisks."""
    text, start = marked.replace("*", ""), marked.index("*")
    votes = votes or dict.fromkeys(OPTIONS[kind], 1)
    choice = Choice.of(kind, start, marked.rindex("*") - 1, votes)
    words = Words(replace(nlp(text).sentence, choices=(choice,)))
    return words, word_choice(words, choice)


def rewrites(words, wording):
    return {key: words.edited(option.edits) for key, option in wording.options.items()}


CHOICES = [
    (
        "modifier",
        "Delete *unread* letters and parcels.",
        'Does "unread" apply to "parcels" as well as "letters"?',
        "Delete parcels and unread letters.",
        "Delete unread letters and unread parcels.",
    ),
    (
        "modifier",
        "The grant covers clinics and schools *in* rural areas.",
        'Does "in rural areas" apply to "clinics" as well as "schools"?',
        "The grant covers (a) schools in rural areas and (b) clinics.",
        "The grant covers clinics in rural areas and schools in rural areas.",
    ),
    (
        "modifier",
        "*Old* pumps and valves shall be replaced.",
        'Does "old" apply to "valves" as well as "pumps"?',
        "Valves and old pumps shall be replaced.",
        "Old pumps and old valves shall be replaced.",
    ),
    (
        "modifier",
        "The clerk shall *promptly* notify the owner and file a report.",
        'Does "promptly" apply to "file a report" as well as "notify the owner"?',
        "The clerk shall (a) promptly notify the owner and (b) file a report.",
        "The clerk shall promptly notify the owner and promptly file a report.",
    ),
    (
        "modifier",
        "The unit shall stop the fan and close the vent *if* the alarm sounds.",
        'Does "if the alarm sounds" apply to "stop the fan" as well as "close the vent"?',
        "The unit shall stop the fan and, if the alarm sounds, close the vent.",
        "The unit shall stop the fan if the alarm sounds and close the vent if the alarm sounds.",
    ),
    (
        "modifier",
        "The owner shall keep permits, plans and other records *for* the work done on each site.",
        'Does "for the work done on each site" apply to "permits" and "plans" as well as '
        '"other records"?',
        "The owner shall keep (a) permits, (b) plans, and (c) other records for the work done "
        "on each site.",
        "The owner shall keep permits, plans and other records, in each case for the work done on "
        "each site.",
    ),
    (
        "modifier",
        "Use an *approved* ladder or scaffold when you paint.",
        'Does "approved" apply to "scaffold" as well as "ladder"?',
        "Use a scaffold or an approved ladder when you paint.",
        "Use an approved ladder or approved scaffold when you paint.",
    ),
    (
        "modifier",
        "Return *fully* charged lamps and radios.",
        'Does "fully charged" apply to "radios" as well as "lamps"?',
        "Return radios and fully charged lamps.",
        "Return fully charged lamps and fully charged radios.",
    ),
    (
        "modifier",
        "Pay by (1) cash, or (2) card or cheque *issued* in Kenya.",
        'Does "issued in Kenya" apply to "card" as well as "cheque"?',
        "Pay by (1) cash, or (2) (a) cheque issued in Kenya or (b) card.",
        "Pay by (1) cash, or (2) card issued in Kenya or cheque issued in Kenya.",
    ),
    (
        "grouping",
        "Stop if the lid is up and the drum turns *or* the belt slips.",
        'Can "the belt slips" take the place of both "the lid is up" and "the drum turns"?',
        "Stop if either (a) the lid is up and the drum turns, or (b) the belt slips.",
        "Stop if the lid is up and either the drum turns or the belt slips.",
    ),
    (
        "grouping",
        "Tenants must show a lease and a bill *or* a bank letter.",
        'Can "a bank letter" take the place of both "a lease" and "a bill"?',
        "Tenants must show either (a) a lease and a bill, or (b) a bank letter.",
        "Tenants must show a lease and either a bill or a bank letter.",
    ),
    (
        "negation",
        "The gateway shall not log tokens *and* cookies.",
        'Does "not" apply to each of "tokens" and "cookies" on its own?',
        "The gateway shall not log either tokens or cookies.",
        "The gateway shall not log both tokens and cookies.",
    ),
    (
        "because",
        "Ana did not leave *because* it rained.",
        'Is "because it rained" the reason why not?',
        "Ana did not leave, and that is because it rained.",
        "Ana left, but not because it rained.",
    ),
    (
        "attitude",
        "Rosa hopes to marry *an* engineer.",
        'Does "an engineer" mean a particular one?',
        "Rosa hopes to marry a particular engineer.",
        "Rosa hopes to marry an engineer (no particular one).",
    ),
    (
        "plural",
        "*The* two owners shall post a bond of 900 dollars.",
        'Is "a bond" meant for "the two owners" together, or for each owner?',
        "The two owners shall together post a bond of 900 dollars.",
        "The two owners shall each post a bond of 900 dollars.",
    ),
    (
        "plural",
        "Show the total weight of *all* parcels.",
        "Do you want one overall figure, or one for each parcel?",
        "Show the total weight of all parcels combined.",
        "Show the total weight of each parcel separately.",
    ),
]


@pytest.mark.parametrize(("kind", "marked", "question", "first", "second"), CHOICES)
def test_a_choice_has_a_question_and_two_rewrites(nlp, kind, marked, question, first, second):
    words, wording = worded(nlp, kind, marked)
    assert wording.question == question
    assert rewrites(words, wording) == dict(zip(OPTIONS[kind], (first, second), strict=True))


@pytest.mark.parametrize(
    ("kind", "marked", "first", "second"),
    [
        (
            "negation",
            "If the pump is not primed *or* vented, the controller shall stop.",
            "If the pump is neither primed nor vented, the controller shall stop.",
            "If the pump is not both primed and vented, the controller shall stop.",
        ),
        (
            "negation",
            "Stop the line if the guard doesn't close *and* lock.",
            "Stop the line if the guard neither closes nor locks.",
            "Stop the line if the guard doesn't both close and lock.",
        ),
        (
            "negation",
            "If Party A *or* Party B does not pay, the deal ends.",
            "If neither Party A nor Party B pays, the deal ends.",
            "If Party A and Party B do not both pay, the deal ends.",
        ),
        (
            "negation",
            "Refuse a guest who does not show a ticket and/*or* a pass.",
            "Refuse a guest who does not show either a ticket or a pass.",
            "Refuse a guest who does not show both a ticket and a pass.",
        ),
        (
            "grouping",
            "Bring a tent, a stove and a lamp *or* a torch.",
            "Bring either (a) a tent, a stove and a lamp, or (b) a torch.",
            "Bring a tent, a stove and either a lamp or a torch.",
        ),
        (
            "grouping",
            "Bring a tent, a tarp or a hammock *and* a net.",
            "Bring (a) a tent, a tarp or a hammock, and (b) a net.",
            "Bring (a) a tent, (b) a tarp, or (c) a hammock and a net.",
        ),
        (
            "grouping",
            "The applicant shall provide a lease and a bill and/*or* a bank letter.",
            "The applicant shall provide (a) a lease and a bill, and/or (b) a bank letter.",
            "The applicant shall provide (a) a lease, and (b) a bill and/or a bank letter.",
        ),
        (
            "modifier",
            "Send *two* copies of the lease and inventory to the agent.",
            "Send the inventory and two copies of the lease to the agent.",
            "Send two copies of the lease and two copies of the inventory to the agent.",
        ),
        (
            "modifier",
            "The tenant shall, *within* a week, pay the rent and return the keys.",
            "The tenant shall (a) within a week, pay the rent and (b) return the keys.",
            "The tenant shall, within a week, (a) pay the rent and (b) return the keys.",
        ),
        (
            "modifier",
            "The seller shall deliver manuals and drawings, *if* required.",
            "The seller shall deliver manuals and, if required, drawings.",
            "The seller shall deliver manuals and drawings, in each case if required.",
        ),
        (
            "modifier",
            "We shall mend the unit and refund the fee; *provided* that you have paid.",
            "We shall mend the unit and, provided that you have paid, refund the fee.",
            "We shall mend the unit and refund the fee; in each case provided that you have paid.",
        ),
        (
            "modifier",
            "Check all combustion and emission *controls*.",
            "Check all emission controls and combustion.",
            "Check all combustion controls and emission controls.",
        ),
        (
            "modifier",
            "Destroy the copies and the data (*other* than tax records).",
            "Destroy the copies and the data (in the latter case only, other than tax records).",
            "Destroy the copies and the data (in each case, other than tax records).",
        ),
        (
            "plural",
            "Count the number of words in *all* the essays.",
            "Count the number of words in all the essays combined.",
            "Count the number of words in each of the essays separately.",
        ),
    ],
)
def test_conditions_series_and_amounts_are_asked_about(nlp, kind, marked, first, second):
    words, wording = worded(nlp, kind, marked)
    assert not wording.is_moot
    assert rewrites(words, wording) == dict(zip(OPTIONS[kind], (first, second), strict=True))


@pytest.mark.parametrize(
    ("kind", "marked", "first", "second"),
    [
        (
            "modifier",
            "Scrap *diesel* vans and trucks with no permit.",
            "Scrap diesel vans and trucks (not only diesel trucks) with no permit.",
            "Scrap diesel vans and diesel trucks with no permit.",
        ),
        (
            "modifier",
            "The owner must inspect and treat the flat and the hall *within* seven days.",
            "The owner must (a) inspect and (b) treat the flat and the hall, in case (b) within "
            "seven days.",
            "The owner must (a) inspect and (b) treat the flat and the hall, in each case within "
            "seven days.",
        ),
        (
            "modifier",
            "The mate shall keep a diary and map *for* each voyage.",
            "The mate shall keep (a) a map for each voyage and (b) a diary.",
            "The mate shall keep a diary for each voyage and a map for each voyage.",
        ),
        (
            "grouping",
            "You must show your passport or permit *and* a ticket.",
            "You must show (a) your passport or permit, and (b) a ticket.",
            "You must show either (a) your passport, or (b) your permit and a ticket.",
        ),
        (
            "grouping",
            "A loan needs a letter from a bank or a broker *and* a deposit.",
            "A loan needs a letter from either a bank or a broker, and a deposit.",
            "A loan needs a letter from a bank, or else a broker and a deposit.",
        ),
        (
            "grouping",
            "The gate opens if the card is valid or has been renewed *and* the guard agrees.",
            "The gate opens if the card is valid or has been renewed, and in either case the guard "
            "agrees.",
            "The gate opens if the card is valid, or else has been renewed and the guard agrees.",
        ),
        (
            "plural",
            "*Uploaded* files must not exceed 800 MB.",
            "Uploaded files must not exceed 800 MB in total.",
            "Uploaded files must not exceed 800 MB each.",
        ),
        (
            "because",
            "A reader does not reject a file *because* it is long.",
            "A reader does not reject a file, and that is because it is long.",
            "A reader does not reject a file merely because it is long.",
        ),
        (
            "because",
            "List the crews that did not sail *because* it was cold.",
            "List the crews that, because it was cold, did not sail.",
            "List the crews that sailed, but not because it was cold.",
        ),
        (
            "plural",
            "Book a room for *the* interviews.",
            "Book a single room for the interviews.",
            "Book a separate room for each of the interviews.",
        ),
        (
            "plural",
            "*The* pumps may be run for 90 hours.",
            "The pumps may be run for 90 hours in total.",
            "The pumps may be run for 90 hours each.",
        ),
        (
            "plural",
            "Find the average wage of *the* cooks and the porters.",
            "Find the average wage of the cooks and the porters combined.",
            "Find the average wage of the cooks and, separately, of the porters.",
        ),
    ],
)
def test_a_rewrite_changes_nothing_but_its_answer(nlp, kind, marked, first, second):
    assert list(rewrites(*worded(nlp, kind, marked)).values()) == [first, second]


def test_no_aside_parts_a_modifier_from_what_follows_it(nlp):
    marked = (
        "The clerk can use a form to ask the owner, and call the bank *if* need be to pay a bill."
    )
    said = rewrites(*worded(nlp, "modifier", marked))["near"]
    assert "(b) call the bank if need be to pay a bill." in said


def test_an_amount_is_shared_or_not_and_is_no_thing_to_pick(nlp):
    words = Words(nlp("All the racks shall draw no more than 35 kilowatts.").sentence)
    assert word_pair(words, 1, 3).rule == "together-or-each"


def test_a_suspect_list_is_reworded_in_place(nlp):
    text = "Pay by sending a cheque; or by calling the bank *before* the end of the month."
    words, wording = worded(nlp, "modifier", text)
    assert (wording.detail, wording.is_moot) == (UNSURE, False)
    assert rewrites(words, wording)["all"] == (
        "Pay by sending a cheque; or by calling the bank, in each case before the end of the month."
    )


def test_a_list_that_outruns_the_labels_still_has_both_rewrites(nlp):
    text = "Ban axes, saws, files, nails, pins, hooks, darts, spikes and knives *made* of steel."
    assert rewrites(*worded(nlp, "modifier", text))["near"] == (
        "Ban knives made of steel, as well as axes, saws, files, nails, pins, hooks, darts and "
        "spikes."
    )


def test_a_long_modifier_is_not_repeated_down_a_series(nlp):
    text = "Obey all duly published *harbour* rules, orders, notices and signs."
    words, wording = worded(nlp, "modifier", text)
    assert rewrites(words, wording)["all"] == (
        "Obey all duly published harbour (a) rules, (b) orders, (c) notices and (d) signs."
    )


def test_verbs_are_quoted_without_the_object_that_they_share(nlp):
    _, wording = worded(nlp, "negation", "The clerk shall not copy *and* sell the maps.")
    assert wording.question == 'Does "not" apply to each of "copy" and "sell" on its own?'


def test_a_comma_before_the_first_conjunction_groups_the_rest(nlp):
    assert worded(nlp, "grouping", "Bring a passport, or a licence *and* a bill.")[1].is_moot


def test_alone_is_not_put_between_a_noun_and_its_number(nlp):
    words, wording = worded(nlp, "only", "*Only* rooms 12 and up have balconies.")
    texts = rewrites(words, wording).values() if wording else ()
    assert [text for text in texts if "ooms 12" not in text] == []


def test_a_conjunct_that_leans_on_another_is_not_moved_before_it(nlp):
    words, wording = worded(nlp, "modifier", "Sign the card or the equivalent form *at* the desk.")
    texts = rewrites(words, wording).values()
    assert ["card" in text.partition("equivalent")[0] for text in texts] == [True, True]


def test_a_plain_ban_on_one_verb_or_another_is_not_asked_about(nlp):
    assert worded(nlp, "negation", "The clerk shall not copy *or* sell the maps.")[1].is_moot


@pytest.mark.parametrize(
    ("text", "is_heading"),
    [
        ("Annual Reports and Accounts", True),
        ("Asking for a refund", True),
        ("Annual Reports and Accounts; and", False),
        ("Spare Parts, Tools and Manuals for the Pumps and Valves of Schedule B", False),
    ],
)
def test_a_list_item_in_title_case_is_no_heading(nlp, text, is_heading):
    assert Words(nlp(text).sentence).is_heading == is_heading


@pytest.mark.parametrize(
    ("marked", "apart", "shared"),
    [
        (
            "Report any *serious* fault or delay in the test.",
            "Report any serious fault or delay (whether or not serious) in the test.",
            "Report any serious fault or serious delay in the test.",
        ),
        (
            "Keep all *signed* orders and delivery notes that the shop receives.",
            "Keep all signed orders and delivery notes (whether or not signed) that the shop "
            "receives.",
            "Keep all signed orders and signed delivery notes that the shop receives.",
        ),
        (
            "Check each *outer* door and window frame.",
            "Check each outer door and each window frame.",
            "Check each outer door and outer window frame.",
        ),
        (
            "Bring a *spare* lamp or equipment.",
            "Bring equipment or a spare lamp.",
            "Bring a spare lamp or spare equipment.",
        ),
        (
            "Forms must be *duly* signed or stamped by a clerk.",
            "Forms must be stamped or duly signed by a clerk.",
            "Forms must be duly signed or duly stamped by a clerk.",
        ),
        (
            "Maps and charts *kept* on board shall be dry.",
            "Charts kept on board, and maps, shall be dry.",
            "Maps kept on board and charts kept on board shall be dry.",
        ),
        (
            "Pack tents, ropes and other tools *that* are needed for the climb to the top.",
            "Pack (a) tents, (b) ropes, and (c) other tools that are needed for the climb to the "
            "top.",
            "Pack tents, ropes and other tools that, in each case, are needed for the climb to the "
            "top.",
        ),
        (
            "Clean the van or other vehicle *in* which the goods were sent.",
            "Clean (a) the van, or (b) the other vehicle in which the goods were sent.",
            "Clean the van in which the goods were sent or other vehicle in which the goods were "
            "sent.",
        ),
        (
            "Report the sale or the lease *of* any boat that is kept in the harbour over the "
            "winter months.",
            "Report (a) the lease of any boat that is kept in the harbour over the winter months "
            "or (b) the sale.",
            "Report the sale of, or the lease of, any boat that is kept in the harbour over the "
            "winter months.",
        ),
    ],
)
def test_the_edit_suits_the_list(nlp, marked, apart, shared):
    words, wording = worded(nlp, "modifier", marked)
    assert not wording.is_moot
    assert rewrites(words, wording) == {"near": apart, "all": shared}


@pytest.mark.parametrize(
    ("marked", "flaw"),
    [
        ("This creates no *joint* venture or agency.", "set term"),
        ("Send a notice or a copy *of* the notice.", "circular"),
        ("Pay for each hour or fraction *thereof*.", "points back"),
        ("Store the tins in a shed and the jars *in* a cellar.", "own phrase"),
        ("Order *new* pumps, old valves and spare hoses.", "each has its own"),
        ("Obey these rules and orders *made* under them.", "points at the others"),
        ("Walk between *tall* trees and bushes.", "two ends"),
        ("Name the city or cities *in* the north.", "one word twice"),
    ],
)
def test_a_list_with_a_flaw_is_not_asked_about(nlp, marked, flaw):
    words, wording = worded(nlp, "modifier", marked)
    assert wording.is_moot
    assert flaw in flaws(words, wording.reach)


def test_a_long_phrase_is_quoted_up_to_a_noun(nlp):
    text = "Keep the old maps of the northern coast (as drawn by the first survey of the navy)."
    assert Words(nlp(text).sentence).quote((5, len(text) - 1)) == (
        '"the old maps of the northern coast ..."'
    )


def test_only_moves_to_what_it_limits(nlp):
    marked = "The auditor *only* reads signed reports on Fridays."
    words, wording = worded(nlp, "only", marked, object=4, adjunct=5, next=1)
    assert wording.question == 'What does "only" limit: "signed reports" or "on Fridays"?'
    said = rewrites(words, wording)
    assert said["object"] == "The auditor reads only signed reports on Fridays."
    assert said["adjunct"] == "The auditor reads signed reports only on Fridays."


@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        ("modifier", "Delete *unread* letters and unread parcels."),
        ("modifier", "It covers (a) clinics and (b) schools *in* rural areas."),
        ("modifier", "It covers clinics and schools, in each case *in* rural areas."),
        ("modifier", "Delete *unread* letters and parcels (whether or not unread)."),
        ("modifier", "Read the *general* terms and conditions."),
        ("modifier", "Bring a passport, a permit or some other form *of* identification."),
        ("modifier", "The fee is due on the *Closing* Date or Anniversary."),
        ("grouping", "The lock is new and does not stick *or* rattle."),
        ("grouping", "Give each claim and any letter *or* form to the clerk."),
        ("negation", "Tools include but are not restricted to saws *and* drills."),
        ("negation", "Do not stand between the wall *and* the gate."),
        ("negation", "If the owner *and* the tenant do not both sign, the lease is void."),
        ("grouping", "Bring a tent, a tarp or a hammock, *and* a net."),
        ("modifier", "Send *two* copies of the lease and two copies of the inventory."),
        ("modifier", "Sell *diesel* vans and trucks (of any kind) at the fair."),
        ("plural", "Count *all* the parcels in the van."),
        ("plural", "Print a list of *all* the parcels."),
        ("plural", "*These* filters should be cleaned after a storm."),
        ("grouping", "Tenants must show a lease and either a bill *or* a bank letter."),
        ("negation", "The gateway shall not log both tokens *and* cookies."),
        ("because", "The officer shall not reject a bid merely *because* it is late."),
        ("attitude", "Rosa hopes to marry *a* particular pilot."),
        ("plural", "*The* two owners shall each post a bond."),
        ("plural", "*The* two owners shall jointly post a bond."),
    ],
)
def test_words_that_settle_it_leave_no_question(nlp, kind, marked):
    assert worded(nlp, kind, marked)[1] is None


def pair(nlp, text, first, second):
    sentence = nlp(text, spans=[(text.index(e), text.index(e) + len(e)) for e in (first, second)])
    words = Words(sentence.sentence)
    return words, word_pair(words, 1, 2)


@pytest.mark.parametrize(
    ("text", "first", "second", "wide", "narrow"),
    [
        (
            "A supervisor shall approve all refunds.",
            "A supervisor",
            "all refunds",
            "One and the same supervisor shall approve all refunds.",
            "A supervisor (not necessarily the same one for each refund) "
            "shall approve all refunds.",
        ),
        (
            "Write a summary for all the meetings.",
            "a summary",
            "all the meetings",
            "Write a single summary for all the meetings.",
            "Write a separate summary for each of the meetings.",
        ),
        (
            "The client MAY NOT send a body.",
            "MAY",
            "NOT",
            "The client NEED NOT send a body.",
            "The client MUST NOT send a body.",
        ),
        (
            "Visitors may carry no knives.",
            "may",
            "no knives",
            "Visitors need not carry any knives.",
            "Visitors must not carry any knives.",
        ),
        (
            "All the lamps did not work.",
            "All the lamps",
            "not",
            "None of the lamps worked.",
            "Not all the lamps worked.",
        ),
        (
            "No refund is due for all items.",
            "No refund",
            "all items",
            "No refund is due for all items (as opposed to only some).",
            "No refund is due for any items.",
        ),
    ],
)
def test_a_pair_has_a_rewrite_for_each_order(nlp, text, first, second, wide, narrow):
    assert rewrites(*pair(nlp, text, first, second)) == {(1, 2): wide, (2, 1): narrow}


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("Every pump feeds every tank.", "Every pump", "every tank"),
        ("A pump feeds a tank.", "A pump", "a tank"),
        ("Every pump feeds a different tank.", "Every pump", "a different tank"),
    ],
)
def test_orders_that_mean_the_same_or_are_settled_have_no_question(nlp, text, first, second):
    assert pair(nlp, text, first, second)[1] is None


def test_edits_keep_articles_right_and_leave_labels_alone(nlp):
    words = Words(nlp("Send a form under (a) rule.").sentence)
    edits = [Edit(7, 7, "urgent "), Edit(22, 22, "old ")]
    assert words.edited(edits) == "Send an urgent form under (a) old rule."


def test_a_letter_that_names_a_party_is_no_article(nlp):
    words = Words(nlp("Pay Party A and Party B.").sentence)
    assert words.edited([Edit(12, 15, "or")]) == "Pay Party A or Party B."


def test_a_list_is_quoted_where_no_noun_names_each_case(nlp):
    text = "A clerk shall stamp all letters and parcels."
    _, wording = pair(nlp, text, "A clerk", "all letters and parcels")
    assert wording.question == 'Is it the same clerk for "all letters and parcels"?'


def test_a_name_that_starts_small_stays_so(nlp):
    words = Words(nlp("Old radios and iPhones are sold.").sentence)
    assert words.edited([Edit(0, 22, "iPhones and old radios")]).startswith("iPhones")


def test_a_sentence_in_capitals_stays_so(nlp):
    words = Words(nlp("KEEP OLD MAPS AND CHARTS.").sentence)
    assert words.edited([Edit(18, 18, "old ")]) == "KEEP OLD MAPS AND OLD CHARTS."


VOCABULARY = 'and or not only may all the a of that because ( ) , " maps keep is 2'
TAGS = "NN NNS VB VBZ VBN MD DT IN RB CC JJ WDT CD"
DEPS = "conj conj cc cc nsubj dobj pobj prep det amod neg aux relcl advcl advmod mark poss"


@given(st.data())
@settings(max_examples=200)
def test_any_tree_gets_a_wording_or_none(data):
    def draw(options):
        return data.draw(st.sampled_from(options.split()))

    tokens = [draw(VOCABULARY) for _ in range(data.draw(st.integers(2, 9)))]
    order = data.draw(st.permutations(range(len(tokens))))
    heads = {n: order[data.draw(st.integers(0, max(0, at - 1)))] for at, n in enumerate(order)}
    starts = [len(" ".join([*tokens[:n], ""])) for n in range(len(tokens))]
    spans = [(start, start + len(token)) for start, token in zip(starts, tokens, strict=True)]
    tree = tuple(Arc(*span, draw(TAGS), draw(DEPS), heads[n]) for n, span in enumerate(spans))
    text = " ".join(tokens)
    words = Words(Sentence(text, items_from_spans(text, spans), tree=tree))
    choices = [Choice(k, *span, (1,) * len(own)) for k, own in OPTIONS.items() for span in spans]
    found = [word_choice(words, each) for each in choices]
    found += [word_pair(words, *each) for each in combinations(range(1, len(spans) + 1), 2)]
    for wording in filter(None, found):
        assert wording.question.endswith("?")
        said = set(rewrites(words, wording).values())
        assert len(said) > 1 or (wording.reach and said != {text})
