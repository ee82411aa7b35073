"""A real Mosquitto on loopback, with TLS and a password file."""

import getpass
import json
import socket
import subprocess
import threading
from contextlib import contextmanager

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from lapel_edge.settings import MqttSettings
from tests.support.programs import need
from tests.support.waiting import eventually

PATIENCE = 30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Broker:
    def __init__(self, folder):
        self.port, self.plain_port = free_port(), free_port()
        self.ca, self.config = folder / "cert.pem", folder / "mosquitto.conf"
        certificate = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem "
            "-out cert.pem -subj /CN=broker -addext subjectAltName=IP:127.0.0.1"
        )
        for command in (
            [need("openssl"), *certificate.split()],
            [need("mosquitto_passwd"), "-c", "-b", "passwords", "ada", "hunter2"],
        ):
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        self.config.write_text(
            f"user {getpass.getuser()}\nlog_dest none\nallow_anonymous false\n"
            f"password_file {folder}/passwords\nlistener {self.plain_port} 127.0.0.1\n"
            f"listener {self.port} 127.0.0.1\ncertfile {self.ca}\nkeyfile {folder}/key.pem\n"
        )

    def start(self):
        self.process = subprocess.Popen([need("mosquitto"), "-c", self.config])
        eventually(self._listens)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def settings(self, **changes):
        usual = {"host": "127.0.0.1", "port": self.port, "ca_file": str(self.ca)}
        return MqttSettings(**usual | {"username": "ada", "password": "hunter2"} | changes)

    @contextmanager
    def watched(self):
        watcher = Watcher(self.plain_port)
        yield watcher
        watcher.client.disconnect()


class Watcher:
    def __init__(self, port):
        self.seen, ready = [], threading.Event()
        self.client = Client(CallbackAPIVersion.VERSION2)
        self.client.username_pw_set("ada", "hunter2")
        self.client.on_connect = lambda client, *_: client.subscribe("#")
        self.client.on_subscribe = lambda *_: ready.set()
        self.client.on_message = lambda _client, _, message: self.seen.append(message)
        self.client.connect("127.0.0.1", port)
        self.client.loop_start()
        assert ready.wait(PATIENCE)

    def on(self, leaf):
        return [message.payload.decode() for message in self.seen if message.topic.endswith(leaf)]

    def first(self, leaf):
        return json.loads(eventually(lambda: self.on(leaf))[0])

    def send(self, name, payload="", **options):
        topic = f"lapel/pin/command/{name}"
        self.client.publish(topic, payload, qos=1, **options).wait_for_publish(PATIENCE)
