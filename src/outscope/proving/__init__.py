"""What follows from some sentences, and whether they can all hold.

verdict = prove(["Every guest pays.", "Ann is a guest."], "Ann pays.")
verdict.verdict, verdict.used
"""

from outscope.proving.assumptions import ASSUMPTIONS, Assumption
from outscope.proving.claims import Claim, read_claims
from outscope.proving.deciding import Settings, decide, prove
from outscope.proving.exports import to_smtlib, to_tptp
from outscope.proving.verdict import Clash, Dependence, LeftOut, Verdict

__all__ = [
    "ASSUMPTIONS",
    "Assumption",
    "Claim",
    "Clash",
    "Dependence",
    "LeftOut",
    "Settings",
    "Verdict",
    "decide",
    "prove",
    "read_claims",
    "to_smtlib",
    "to_tptp",
]
