"""Chinese as it is heard and read aloud."""

SIGNS = {
    "@": "艾特", ".": "点", "-": "横线", "_": "下划线", "+": "加", "/": "斜线", "!": "感叹号",
    "#": "井号", "$": "美元符号", "%": "百分号", "&": "和号", "*": "星号", "?": "问号", "=": "等号",
    ":": "冒号", "^": "脱字符", "~": "波浪号",
}  # fmt: skip
CAPITAL = "大写"
OWN_LETTERS = r"[\u3400-\u9fff]"
VOICES = ("zh", "cmn", "yue", "ja")  # how the names of those that can read them start
ESPEAK_VOICE = "cmn-latn-pinyin"  # plain cmn reads the pinyin it looks up as English
NAMES_A_CODE = r"密码|号码"
AFTER_PASSWORD = r"密码[是为：] ?$"
COUNTED = r" ?[年元米个人]"
# Whisper writes Mandarin in either script. A sentence before it (here as tokens) picks one.
IN_SIMPLIFIED = "以 下 是 普 通 话 的 句 子 。"
DIGIT = r"[零〇幺一二三四五六七八九]"
