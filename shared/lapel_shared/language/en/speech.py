"""English as it is heard and read aloud."""

SIGNS = {
    "@": "at", ".": "dot", "-": "dash", "_": "underscore", "+": "plus", "/": "slash",
    "!": "exclamation mark", "#": "hash", "$": "dollar", "%": "percent", "&": "ampersand",
    "*": "star", "?": "question mark", "=": "equals", ":": "colon", "^": "caret", "~": "tilde",
}  # fmt: skip
CAPITAL = "capital"
OWN_LETTERS = "(?!)"  # those that only a voice of the language can read: none
NAMES_A_CODE = r"\b(?:pin|code|pass\w+|number|combination|cvv)\b"
AFTER_PASSWORD = r"password(?: for [^.:]{1,40})?(?: is:?|:) ?$"
COUNTED = r" ?(?:dollar|euro|pound|step|metre|meter|mile)s\b"
DIGIT = r"\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple)\b"
