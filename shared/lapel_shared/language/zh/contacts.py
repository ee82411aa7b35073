"""Chinese words around phone numbers, addresses, emails and business cards."""

EXTENSION = r"转"
_PHONE = r"(?:联系)?(?:手机|电话|電話|座机|传真|热线)(?:号码?)?|联系方式"
PHONE_NOUNS = f"{_PHONE}|号码"
PHONE_ASKED = _PHONE
PHONE_LABEL = f"{_PHONE}|号码|拨打|致电"
AFTER_LABEL = "[是为就呢，]"
OTHER_NUMBER = r"[单编票]号"
IS = r"[是为]"
QUANTITY = r" ?[元万]"
SPOKEN_CUE = r"[幺零八三]"
AT = r"艾特"
EMAIL_NOUNS = r"(?:电子)?邮[箱件](?:地址)?"
DOT = r"点"
NOT_A_CARD = r"合计|小计|发票|收银|尊敬的|谢谢|门票"
JOB_TITLE = (
    r"经理|总监|总裁|董事|主任|主管|[程计律医]师|教授|顾问|创始人|合伙人|专员|助理|研究员|代表"
    r"|[部院处科]长"
)
COMPANY = r"公司|集团|大学|学院|研究[院所]|医院|银行|事务所|工作室|中心|科技"
NOT_A_FIELD = r"^(?:电话|手机|邮箱|传真|地址)\W*$"
FIRM = r"公司$"
ADDRESS_NOUNS = r"地址|住址"
