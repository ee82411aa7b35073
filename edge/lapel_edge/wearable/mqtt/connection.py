"""Making a client for the configured broker, and explaining why it cannot connect."""

import os
import socket
import ssl
import time
from pathlib import Path

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from lapel_edge.settings import MqttSettings
from lapel_shared.errors import LapelError

_CHECK_SECONDS = 5


def port_of(settings: MqttSettings) -> int:
    return settings.port or (8883 if settings.tls else 1883)


def new_client(settings: MqttSettings, client_id: str) -> Client:
    _require_bare_host(settings.host)
    client = Client(CallbackAPIVersion.VERSION2, client_id)
    password = os.environ.get("LAPEL_MQTT_PASSWORD") or settings.password
    if settings.username:
        client.username_pw_set(settings.username, password or None)
    elif password:
        raise LapelError("There is an MQTT password but no user. Set mqtt.username.")
    if settings.tls:
        client.tls_set_context(_tls_context(settings.ca_file))
    return client


def check(settings: MqttSettings, client_id: str) -> None:
    """Connect once, publishing nothing."""
    client = new_client(settings, client_id)
    replies: list[ReasonCode] = []
    client.on_connect = lambda _client, _data, _flags, reason, _more: replies.append(reason)
    try:
        # paho's keepalive is also its time limit for the TLS handshake.
        client.connect(settings.host, port_of(settings), keepalive=_CHECK_SECONDS)
        deadline = time.monotonic() + _CHECK_SECONDS
        while not replies and time.monotonic() < deadline:
            if client.loop(0.2) != MQTTErrorCode.MQTT_ERR_SUCCESS:
                break
    except OSError as error:
        raise LapelError(unreachable(settings, error)) from None
    finally:
        client.disconnect()
    if not replies:
        raise LapelError(
            f"{_broker(settings)} does not answer in MQTT. Check mqtt.port and mqtt.tls."
        )
    if replies[0].is_failure:
        raise LapelError(refusal(settings, replies[0]))


def refusal(settings: MqttSettings, reason: ReasonCode) -> str:
    return (
        f"{_broker(settings)} refused the device ({reason}). "
        "Check mqtt.username, and LAPEL_MQTT_PASSWORD or mqtt.password."
    )


def unreachable(settings: MqttSettings, error: BaseException | None) -> str:
    broker = _broker(settings)
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"{broker} has a certificate that is not trusted ({error.verify_message}). "
                "Set mqtt.ca_file to its authority's, and mqtt.host to a name that it lists."
            )
        case ssl.SSLError() | ConnectionResetError() if settings.tls:
            return f"{broker} does not speak TLS. Set mqtt.port to its TLS port."
        case socket.gaierror():
            return f"{broker} has a name that cannot be found. Check mqtt.host and the network."
    return f"{broker} cannot be reached. Check that it is running, mqtt.host and mqtt.port."


def _broker(settings: MqttSettings) -> str:
    return f"The MQTT broker at {settings.host}:{port_of(settings)}"


def _require_bare_host(host: str) -> None:
    try:
        # A name that cannot be encoded would end paho's thread.
        bare = bool(host.encode("idna")) and host.count(":") != 1 and not set(host) & set("/ \0")
    except UnicodeError:
        bare = False
    if not bare:
        raise LapelError('mqtt.host takes a name or address alone, such as "broker.local".')


def _tls_context(ca_file: str) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=Path(ca_file).expanduser() if ca_file else None)
    except (OSError, RuntimeError):
        raise LapelError(
            f"{ca_file} cannot be read as a certificate. Set mqtt.ca_file to a PEM file."
        ) from None
    # Python 3.13 turns this on, and it rejects the authorities that most broker guides make.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
