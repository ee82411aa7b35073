"""English words that say what a search or a pack should hold."""

ASKS_WHEN = (
    r"^\W*when\b|\bwhen (?:did|do|does|is|was|are|were|will|has|have)\b|\bhow long\b|\b(?:what"
    r"|which) (?:date|day|time|week|month|year)\b"
)
ASKS_LATEST = r"\b(?:latest|newest|most recent(?:ly)?|last time|currently|these days|now)\b"
# Words for remembering in general. With a time and only these, the time is the whole question.
ANYTHING = (
    r"\b(?:(?:note|record|happen|remember|mention|talk|save|capture)[ds]?|happened|happening"
    r"|remembered|recorded|mentioned|talked|say|said|see|saw|hear|heard|write|wrote|down|done|tell"
    r"|show|anything|everything|things?|memory|memories|plans?|planned|going|go|went)\b"
)
LEANS_ON_DIALOGUE = (
    r"\b(?:he|she|they|it|him|her|them|his|hers|its|their|that|those|there|else)\b|^\W*(?:and"
    r"|what about|how about)\b"
)
WHOLE_MEETING = r"meeting|transcript|minutes|action item|decisions"
UNPUNCTUATED_QUESTION = (
    r"(?:what|where|when|who|why|how|which|(?:do|did|are|have|can|would|will) (?:you|u))\b"
)
# The types of memory that a request for a pack may name.
TYPES = {
    "procedural": r"\b(?:(?:workflow|procedure|routine|guide|checklist|step|instruction)s?"
    r"|how[- ](?:to|(?:do |can |should )?(?:i|we|you))(?: (?:make|do))?)\b",
    "resource": r"\b(?:documents?|docs|files)\b",
    "semantic": r"\bfacts?\b",
}
FILLER = (
    r"(?<!\w)['’]s\b|\b(?:everything|anything|all|notes|memories|knowledge|know|learned|learnt"
    r"|about|regarding|related to|my|our|since)\b|[?？]"
)
SINCE = r"\bsince (?:the )?$"
LONGITUDE = r"l[ong]\w*"
