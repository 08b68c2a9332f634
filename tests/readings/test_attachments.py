"""Constructions that the parser or the pronoun links get wrong unless they are mended."""

import pytest

PHRASES = {
    "[1/ Every pupil] read [2/ one and the same poem]. | 2>1": (
        "a(y, poem(y), every(x, pupil(x), read(x, y)))"
    ),
    "[1/ No two rooks] share [2/ a column]. | 1>2": (
        "not(some_2_group(x, rook(x), a(y, column(y), share(x, y))))"
    ),
    "[1/ Each name] appears exactly once in [2/ every list]. | 1>2": (
        "every(x, name(x), every(y, list(y), exactly_1(e, appear(e, x), in(e, y))))"
    ),
    "[1/ Each club] visits [2/ every other club]. | 1>2": (
        "every(x, club(x), every(y, club(y) & not(y = x), visit(x, y)))"
    ),
    "Neither [1/ Mara] nor [2/ Ivo] swims. | -": "not(swim(Mara) | swim(Ivo))",
    "[1/ Mara] sits next to [2/ Ivo]. | -": "some(e, sit(e, Mara), next_to(e, Ivo))",
    "[1/ Mara] paid [2/ more than $40]. | -": "a(x, dollar(x) & more_than(x, 40), pay(Mara, x))",
    "[1/ Mara] likes [2/ mine]. | -": "the(x, of(x, I), like(Mara, x))",
    "Note [1/ the date of birth]. | -": "command: the(x, date(x) & of(x, birth), note(you, x))",
    "Count [1/ the word tea]. | -": "command: the(x, word(x) & label(x, tea), count(you, x))",
    "Delete [1/ all *.tmp files and folders]. | -": (
        'command: every(x, (file(x) & label(x, "*.tmp")) | (folder(x) & label(x, "*.tmp")), '
        "delete(you, x))"
    ),
}
ATTACHMENTS = {
    "[1/ The hub] [2/ shall] send [3/ a code] to [4/ every phone] within [5/ 9 seconds]. | 4>3": (
        "requirement: the(x, hub(x), every(z, phone(z), a(y, code(y), a(u, second(u) & "
        "amount(u, 9), some(e, send(e, x, y), to(e, z) & within(e, u))))))"
    ),
    "Draw [1/ a dot] on [2/ the chart] for [3/ every sale]. | 3>1": (
        "command: the(y, chart(y), every(z, sale(z), a(x, dot(x), some(e, draw(e, you, x), "
        "on(e, y) & for(e, z)))))"
    ),
    "Find [1/ all photos] owned by [2/ Mara] under [3/ /media]. | -": (
        'command: every(x, photo(x) & own(Mara, x) & under(x, "/media"), find(you, x))'
    ),
    "Copy [1/ all notes] that were edited in [2/ the last week] to [3/ /backup]. | -": (
        "command: every(x, note(x) & the(y, week(y) & last(y), edited_in(x, y)), copy_to(you, "
        'x, "/backup"))'
    ),
    "Hang [1/ a flag] on [2/ every pole] and [3/ a lamp] on [4/ every gate]. | 2>1; 4>3": (
        "command: every(y, pole(y), a(x, flag(x), hang_on(you, x, y))) & every(u, gate(u), a(z,"
        " lamp(z), hang_on(you, z, u)))"
    ),
    "Oil [1/ every hinge] on [2/ a door] and [3/ every lock]. | -": (
        "command: every(x, hinge(x) & a(y, door(y), on(x, y)), oil(you, x)) & every(z, lock(z),"
        " oil(you, z))"
    ),
    "When [1/ a tray] is full, [2/ it] stops and [3/ every arm] above [4/ it] lifts by [5/ "
    "one notch]. | 1>3>5 | REF: 2=1, 4=1": (
        "every(x, tray(x), if(full(x), stop(x) & every(y, arm(y) & above(y, x), some_1(z, "
        "notch(z), lift_by(y, z)))))"
    ),
    "Check if [1/ the oven] is hot. | -": ("command: check(you, whether(the(x, oven(x), hot(x))))"),
    "Wash [1/ the cups], then dry [2/ them]. | -": (
        "command: each_of_the(x, cup(x), wash(you, x) & some(e, dry(e, you, x), then(e)))"
    ),
    "Print [1/ the names], sorted by [2/ age]. | -": (
        "command: each_of_the(x, name(x) & some(y, age(y), sorted_by(x, y)), print(you, x))"
    ),
    "Open [1/ photos] using [2/ a viewer]. | -": (
        "command: some(x, photo(x), a(y, viewer(y), some(e, open(e, you, x), using(e, y))))"
    ),
    "Warning: [1/ every seat] is taken. | -": (
        "some(x, warning(x), mention(x)) & every(y, seat(y), taken(y))"
    ),
    "[1/ A fence] prevents [2/ the sheep] from leaving. | -": (
        "the(y, sheep(y), a(x, fence(x), some(e, prevent(e, x, y), from(e, leave(y)))))"
    ),
    "[1/ Mara] missed [2/ a chance] to swim. | -": (
        "a(x, chance(x) & to(x, swim(someone)), miss(Mara, x))"
    ),
    "When [1/ a fuse] blows, [2/ the panel] [3/ shall] show [4/ a warning]. | 1>4": (
        "requirement: every(x, fuse(x), if(blow(x), the(y, panel(y), a(z, warning(z), show(y, "
        "z)))))"
    ),
}
PRONOUNS = {
    "List [1/ each tool] in [2/ a shed] and [3/ its lofts]. | - | REF: 3=1": (
        "command: every(x, tool(x) & a(y, shed(y), in(x, y) | each_of_the(z, loft(z) & of(z, "
        "y), in(x, z))), list(you, x))"
    ),
    "Make [1/ a copy] of [2/ a map] and fold [3/ it]. | - | REF: 3=2": (
        "command: a(x, copy(x) & a(y, map(y), of(x, y)), make(you, x) & fold(you, x))"
    ),
    "[1/ The twins] thanked [2/ a nurse] for [3/ their lunch]. | - | REF: 3=2": (
        "each_of_the(x, twin(x), the(z, lunch(z) & of(z, x), a(y, nurse(y), thank_for(x, y, z))))"
    ),
    "[1/ Mara] is in [2/ the shed], and [3/ she] is busy. | -": (
        "the(x, shed(x), in(Mara, x)) & busy(Mara)"
    ),
    "[1/ Most cats] live by themselves. | -": "most(x, cat(x), live_by(x, x))",
}
FORMULAS = PHRASES | ATTACHMENTS | PRONOUNS


@pytest.mark.parametrize("block", FORMULAS)
def test_formula(block, ranked):
    top = ranked(block)[0]
    assert (top.logic, top.opaque) == (FORMULAS[block], ())
