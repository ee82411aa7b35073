"""How records with a form of their own are asked about, for `answer/records`."""

SECRET_NAMES = {
    "password": "密码",
    "email": "(?:电子)?邮箱(?:地址)?",
    "phone": "(?:联系)?(?:电话|手机)(?:号码?)?",
    "address": "[地住]址",
    "contact": "联系方式",
    "key": "密钥",
    "number": "号码?",
}
MY = "我"
YOUR = "你"
THEIR = "[他她]"

CHANGING = "改|设[置成为]"
FORMERLY = "以前|之前|原来"
WHAT_WAS = "什么|多少"
ANY_CHANGE = "修更改动设置配成为项以之前原来值行刚才"

CORRECTING = "不对|其实"

A_METHOD = "流程"
A_ROUTINE = (
    "我的?(.{0,8}?)(?:的?(?:例行公事|日常|习惯|惯例|作息)是|(?:通常|一般)都?会?[做干]些?)什么"
)
AS_FILED = {
    "早上|早晨|上午|晨间": "morning", "下午": "afternoon", "晚上|晚间|傍晚|夜里": "evening",
    "工作日": "weekday", "周一|星期一": "monday", "周二|星期二": "tuesday",
    "周三|星期三": "wednesday", "周四|星期四": "thursday", "周五|星期五": "friday",
    "周六|星期六": "saturday", "周日|星期[日天]": "sunday", "每天|平时|[的每]": "",
}  # fmt: skip

DECIDED = "决定了?什么"
ACTIONS = "行动项|待办"
SUMMARY = "总结.*会|会议?.*总结"
# As `ANY_MEETING`, for a script without spaces.
FRAMES_A_MEETING = "决定|什么|行动项|待办|总结|会议|上次|我们|关于|一下|哪些|[了的有是我]"

PAYING = "花|小票"
SEVERAL = "一共|总共"
RECEIPT_PARTS = {"change": "找零", "tax": "税", "tip": "小费"}
NOT_THE_SHOP = "花|钱"
RECEIPT_LABELS = {
    "change": "找[零赎]",
    "count": "件数|数量",
    "subtotal": "小[计計]",
    "discount": "优惠|折扣",
    "tax": "税",
    "tendered": "现金",
    "sum": "[合总總][计計额]|[实应][付收]",
    "card": "支付",
}
CURRENCY_AFTER = "元"
