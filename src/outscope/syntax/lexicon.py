"""Word lists for mending attachments: which words go with which verbs and nouns."""

__all__ = [
    "ACTING",
    "ASKING",
    "CONTROLLING",
    "EVENTS",
    "EXCEPTING",
    "FINDING",
    "GOALS",
    "LOCATING",
    "MOVING",
    "PLACING",
    "RELATING",
    "REPORTING",
    "SEEKING",
    "STATES",
    "TAKING_TO",
    "TIMING",
]

ASKING = "check test determine see ask know verify wonder tell detect decide confirm indicate"
EVENTS = "meeting party appointment call session event game lunch dinner class flight deadline"
EXCEPTING = ("except", "excluding", "other than", "apart from")
MOVING = "move copy convert rename send upload append add save write bundle merge combine archive"
RELATING = "belong point refer relate correspond lead go listen conform be fall split divide"
TIMING = ("within", "for", "in", "on", "by", "at", "after", "before", "since", "over")
LOCATING = {"in", "under", "within", "inside", "below", "beneath"}
PLACING = (
    "put place store save keep write insert install include run execute open record log enter "
    "leave hold set sort wrap enclose arrange live invest result replace use create start hang "
    "plant park seat hide host embed pack split divide spend"
)
GOALS = {
    "to": "add append apply assign attach bind change compare connect convert copy deliver "
    "download export extract forward give grant limit link map move pass print provide push "
    "redirect rename report reset resize restore return round save send set submit sync "
    "transfer transmit upload write archive output pin bring take email mail "
    "route relay issue distribute allocate dispatch translate switch increase reduce extend lend "
    "sell pay offer present show display publish post transform update upgrade broadcast mirror",
    "against": "check compare validate verify match run test set protect",
    "on": "put place display install mount hang base",
    "in": "wrap enclose put place store",
    "at": "show put place store",
    "into": "*",
    "onto": "*",
    "by": "sort order group filter multiply divide increase decrease rank",
    "with": "replace compare associate provide fill combine merge prefix surround swap equip "
    "share encrypt decrypt sign compress tag label mark pad",
    "from": "remove delete extract exclude prevent protect strip copy move receive download "
    "import retrieve fetch obtain buy borrow separate stop prohibit",
    "for": "search check scan ask",
}
TAKING_TO = "link symlink path access reference key connection pointer route answer permission"
SEEKING = ("find", "search", "locate", "delete", "remove", "count", "kill")
ACTING = (
    "pass suppress skip ignore keep preserve place overwrite prompt omit follow save replace split "
    "leave specify ask print delete remove sort write redirect discard create append"
)
STATES = ("have", "hold", "include", "start", "use", "run", "live", "return")
FINDING = (
    "find list show display print delete remove count search copy move locate select get have "
    "return output view kill compress archive"
)
CONTROLLING = (
    "allow enable permit ask tell require force cause want need expect encourage prompt instruct "
    "order invite urge advise remind persuade authorize authorise oblige help teach"
)
REPORTING = (
    "say tell think believe add note report write claim argue ask explain suggest guess suppose "
    "know hope admit warn insist state reply feel mean seem"
)
