"""Between records and the protobuf messages that have the same fields."""

from typing import TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message
from pydantic import ValidationError

from lapel_shared.errors import BadInput
from lapel_shared.memory import Record

AnyMessage = TypeVar("AnyMessage", bound=Message)
AnyRecord = TypeVar("AnyRecord", bound=Record)


def to_message(record: Record, kind: type[AnyMessage]) -> AnyMessage:
    return json_format.ParseDict(record.model_dump(mode="json", exclude_none=True), kind())


def to_record(message: Message, kind: type[AnyRecord]) -> AnyRecord:
    fields = json_format.MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )
    return checked(kind, **fields)


def checked(kind: type[AnyRecord], /, **fields: object) -> AnyRecord:
    """A record from what someone typed or sent."""
    try:
        return kind.model_validate(fields)
    except ValidationError as error:  # whose message would quote it
        fault = error.errors()[0]
        name = [str(part) for part in fault["loc"] if str(part).isidentifier()][-1:]
        how = "is too long" if fault["type"].endswith("too_long") else "is missing or not valid"
        raise BadInput(f"The {''.join(name).replace('_', ' ')} {how}.") from None
