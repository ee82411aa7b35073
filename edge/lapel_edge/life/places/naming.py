"""The words with which the wearer names the place where they are."""

import re

_OPENING = r"^\W*(?:(?:hey |ok |okay )?lapel\W+)?(?:please )?(?:(?:remember|note)(?: that)?\W+)?"
_CALLED = re.compile(
    rf"{_OPENING}(?:this place is (?:called|named)|(?:call|name) this place) "
    r"[\"“']?(?P<name>[^.,;!?\"“”\[]{2,60}?)[\"”']?[.!]?$",
    re.IGNORECASE,
)
# "This is" introduces people and opinions too, so the name must end in a kind of place.
_THIS_IS = re.compile(
    rf"{_OPENING}(?:this(?: place)?|here) is "
    r"(?!(?:an?|not|no|how|what|why|where|for|from|about|like|so|just|hard|good|great|nice)\b)"
    r"(?!.*\b(?:best|worst|wrong|right|same|only|of|to|at|in|near|from|for)\b)"
    r"(?P<name>(?:[\w'’&-]+ ){0,4}(?:home|house|flat|apartment|office|(?<=is )work|workshop|studio|"
    r"lab|school|nursery|college|university|campus|library|gym|pool|park|garden|allotment|garage|"
    r"caf[eé]|bakery|bar|pub|restaurant|canteen|shop|store|market|supermarket|pharmacy|clinic|"
    r"hospital|dentist|doctor|surgery|church|mosque|temple|synagogue|station|stop|airport|hotel|"
    r"hostel|campsite|cabin|beach|trailhead|museum|cinema|theat(?:re|er)|bank|club|place)"
    r"(?:['’]s)?)[.!]?$",
    re.IGNORECASE,
)
_CHINESE = re.compile(
    r"^(?:记住[，：]?)?这(?:里|儿|个地方)(?:就?是|叫做?)(?:我们?的?)?"
    r"(?P<name>\w{0,8}(?:家|公司|办公室|学校|[店馆院站园厅房场]))[。！]?$"
)


def name_given(text: str) -> str:
    """ "This is my office" gives "the office". Words that name no place give ""."""
    said = _CALLED.match(text) or _THIS_IS.match(text) or _CHINESE.match(text)
    if not said:
        return ""
    name = re.sub(r"(?i)^(?:my|our) (?=home$|\S+['’]s? )", "", said["name"])
    return re.sub(r"(?i)^(?:my|our|the) ", "the ", name)
