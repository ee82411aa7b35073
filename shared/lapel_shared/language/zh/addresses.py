"""Chinese postal addresses."""

import re
from collections.abc import Iterator

_ADDRESS = re.compile(
    r"(?:[一-鿿]{2,3}[省市]){0,2}(?:[一-鿿]{2,4}[区县镇])?[一-鿿]{1,6}(?:路|街|大道|巷|胡同)"
    r" ?(?:\d{1,5}弄)?(?:\d{1,5}|[一二三四五六七八九十百]{1,5}) ?号(?!线)院?"
    r"(?:[一-鿿]{0,8}(?:大厦|中心|广场|小区|花园|园))?"
    r"(?: ?[A-Z\d]{1,5}(?:号楼|单元|[栋幢座楼层室])){0,4}"
    r"|(?<=[是在:])[一-鿿]{2,20}(?:[A-Z\d]{1,5}(?:号楼|单元|[栋幢座])){1,3}\d{1,5}[楼层室]?"
)
_LEAD = re.compile(r"^.*(?:地址[是为]?|[是在到去于]|住)")


def find(text: str) -> Iterator[tuple[int, int]]:
    if re.search("[号栋幢座]|单元", text):
        for match in _ADDRESS.finditer(text):
            lead = _LEAD.match(match[0][:12])
            start = match.start() + (lead.end() if lead else 0)
            # A district longer than the pattern expects still belongs to the address.
            rest = re.search(r"[一-鿿]*$", text[max(0, start - 12) : start])
            if not lead and rest:
                start -= len(_LEAD.sub("", rest[0]))
            yield start, match.end()
