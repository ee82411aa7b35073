"""Chinese names for days and for longer stretches."""

from lapel_shared.language.base.reading import Grammar, Phrase
from lapel_shared.language.base.span import Grain, Span, around, shift
from lapel_shared.language.zh.words import NUMBERS

NUMBER = r"(?:(?<![\d.])\d{1,3}|[零一二两三四五六七八九十]{1,3})"

_DIGITS = {ord(word): str(digit) for word, digit in NUMBERS.items()}
_STEPS = {
    "大前": -3, "前": -2, "上上": -2, "昨": -1, "去": -1, "上": -1, "今": 0, "这": 0, "本": 0,
    "明": 1, "下": 1, "后": 2, "下下": 2, "大后": 3,
}  # fmt: skip
_UNITS: dict[str, Grain] = {
    "分钟": "minute", "小时": "hour", "钟头": "hour", "天": "day", "周末": "weekend", "周": "week",
    "星期": "week", "礼拜": "week", "月": "month", "年": "year",
}  # fmt: skip
_SEASONS = {"春": 3, "夏": 6, "秋": 9, "冬": 12}

_STEP = r"(?P<step>上上|下下|(?<![晚早马路网加])上|(?<![一楼以])下|这|(?<![日基根])本)一?个?"
_YEAR = (
    r"(?:(?P<year>(?<!\d)(?:19|20)\d\d|[一二][〇零九][〇零一二三四五六七八九]{2})"
    r"|(?P<years>[前去今明后]))年"
)
_AMOUNT = rf"(?P<count>{NUMBER}|半|几)个?(?P<half>半)?(?P<unit>{'|'.join(_UNITS)})"

DATES: Grammar[Span] = Grammar()


def number(word: str) -> int:
    tens, ten, ones = word.translate(_DIGITS).partition("十")
    return int(tens or 1) * 10 + int(ones or 0) if ten else int(tens)


@DATES.rule(
    r"(?P<step>大前|大后|昨|(?<!如)今|(?<![说证聪表发])明|(?<![以之目提从])前|(?<![以之然最此])后)天",
    r"(?P<step>昨|今|(?<![说证])明)日",
)
def _near_day(p: Phrase) -> Span:
    return p.relative(_STEPS[p["step"]], "day")


@DATES.rule(rf"{_STEP}(?P<unit>周末|周(?![围边期年到])|星期|礼拜|月(?![亮饼球]))")
def _near_unit(p: Phrase) -> Span:
    return p.relative(_STEPS[p["step"]], _UNITS[p["unit"]])


@DATES.rule(
    rf"(?:{_STEP})?(?<![每一两])(?<!每个)(?:周|星期|礼拜)(?P<day>[一二三四五六日天])(?![次起直些])"
)
def _weekday(p: Phrase) -> Span:
    weekday = min("一二三四五六日天".index(p["day"]), 6)
    if p["step"]:
        return p.weekday(weekday, _STEPS[p["step"]])
    return p.nearest_weekday(weekday, p.direction)


@DATES.rule(rf"{_AMOUNT}[以之]?(?P<way>[前后])")
def _away(p: Phrase) -> Span:
    count, unit = _count(p) * (-1 if p["way"] == "前" else 1), _UNITS[p["unit"]]
    exact = unit == "hour" and (count % 1 or count > 0)
    return around(shift(p.now, count, unit), "minute" if exact else unit)


@DATES.rule(
    rf"(?P<way>最近|过去|未来|接下来)的?{_AMOUNT}", r"(?P<way>前|这)(?P<count>几|两)(?P<unit>天)"
)
def _rolling(p: Phrase) -> Span:
    return p.rolling(_count(p) * (1 if "来" in p["way"] else -1), _UNITS[p["unit"]])


@DATES.rule(
    rf"(?:{_YEAR})?(?P<month>{NUMBER})月份?"
    rf"(?:(?P<day>{NUMBER})[日号](?: ?(?:周|星期)[一二三四五六日天])?)?"
)
def _date(p: Phrase) -> Span | None:
    month, day = number(p["month"]), number(p["day"] or "1")
    grain: Grain = "day" if p["day"] else "month"
    if p["year"] or p["years"]:
        return p.date(_year(p), month, day, grain)
    return p.yearly(month, day, grain)


@DATES.rule(rf"{_STEP}月(?P<day>{NUMBER})[日号]")
def _day_of_near_month(p: Phrase) -> Span:
    month = p.relative(_STEPS[p["step"]], "month").start
    return p.date(month.year, month.month, number(p["day"]), "day")


@DATES.rule(
    rf"(?<![以之目提过失然最聪]){_YEAR}(?![代轻级龄]|{NUMBER}岁)(?:的?(?P<season>[春夏秋冬])[天季])?"
)
def _year_or_season(p: Phrase) -> Span:
    return p.date(_year(p), _SEASONS.get(p["season"], 1), 1, "season" if p["season"] else "year")


def _year(p: Phrase) -> int:
    return number(p["year"]) if p["year"] else p.now.year + _STEPS[p["years"]]


def _count(p: Phrase) -> float:
    return ({"半": 0.5, "几": 3}.get(p["count"]) or number(p["count"])) + (0.5 if p["half"] else 0)
