"""What a word passes on to the clause that it takes. A word in no list passes nothing on.

Whoever wants to sell a red car wants to sell a car, and whoever refuses to sell a car refuses to
sell a red one. Neither holds of *regret*.
"""

from __future__ import annotations

__all__ = ["DENYING", "DOWNWARD", "UPWARD", "VERIDICAL"]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


VERIDICAL = _words(
    """know realize realise notice discover manage succeed ensure force compel cause remember
    regret because since although though after while"""
)
"""The clause is true."""

DENYING = _words("fail neglect omit prevent refrain lack too_much_to")
"""The clause is false."""

UPWARD = (VERIDICAL - {"regret", "because", "since", "although", "though"}) | _words(
    """say claim state report announce declare assert confirm admit tell show prove indicate
    think believe expect suppose assume predict suspect see hear watch want need intend plan
    try attempt decide choose promise agree ask order require request get make let allow permit
    enable help begin start continue keep seem appear use go come likely certain sure able
    afford dare bother learn finish offer mean mention find feel imagine like love enjoy
    hope wish have approve capable
    to in_order_to as"""
)
"""It holds too of whatever the clause entails."""

DOWNWARD = DENYING | _words(
    """refuse decline deny doubt forbid prohibit ban bar avoid forget stop cease quit unable
    unwilling impossible unlikely without before"""
)
"""It holds too of whatever entails the clause."""
