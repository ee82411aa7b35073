"""Whose life a question is about, when other people's packs could answer it."""

ME = "[我咱]"
MINE = "我们?的"
MYSELF = "我"
ONLY_ASKING = "(?:教|告诉|帮|给)我"
HOW_TO = "怎么(?!样|了)|如何|怎样"
ADVICE = "我们?(?:应?该|可以|需要)"
OWN_WAYS = "平时|一般|通常|认识|[了过的][？?]?$"
CREDENTIAL = "密码"
YOU_TO_I = {"你": "我", "您": "我"}
YOU = "[你您]"
