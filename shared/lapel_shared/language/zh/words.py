"""Chinese word lists."""

from lapel_shared.text.terms import is_unspaced

STOP_WORDS = frozenset("的了是在吗呢吧啊呀么什哪我你他她它")
COMMON_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈"
    "姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵钱严武戴莫孔汤"
)


def recognises(text: str) -> bool:
    return is_unspaced(text)
