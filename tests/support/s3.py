"""A throwaway S3 server on loopback: SeaweedFS, which checks signatures and who may read."""

import contextlib
import io
import json
import os
import secrets
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import need
from tests.support.waiting import eventually


class S3:
    """Runs for a `with` block. Anyone may read the bucket `open`, but not `closed`."""

    KEY = "lapel"

    def __init__(self, folder):
        if not os.environ.get("CI"):
            pytest.importorskip("minio", reason="the s3 extra is not installed")
        self._program, self._folder = need("weed"), folder
        self.secret = secrets.token_hex(16)

    def __enter__(self):
        from minio import Minio

        keys = [{"accessKey": self.KEY, "secretKey": self.secret}]
        identities = [
            {"name": "owner", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]},
            {"name": "anonymous", "actions": ["Read:open"]},
        ]
        (self._folder / "s3.json").write_text(json.dumps({"identities": identities}))
        parts = ("master", "volume", "filer", "s3")
        self._ports = _free_ports(f"{part}.port{kind}" for part in parts for kind in ("", ".grpc"))
        options = (
            "-dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.peers=none -master.telemetry=false "
            "-master.volumeSizeLimitMB=64 -volume.max=40 -volume.minFreeSpace=0 "
            "-filer.localSocket=filer.sock -s3 -s3.config=s3.json -s3.ip.bind=127.0.0.1 "
            "-s3.localSocket=s3.sock -s3.port.iceberg=0"
        )
        ports = [f"-{name}={port}" for name, port in self._ports.items()]
        with (self._folder / "log").open("wb") as log:
            self._process = subprocess.Popen(
                [self._program, "server", *options.split(), *ports],
                cwd=self._folder,
                env={"HOME": str(self._folder)},
                stdout=log,
                stderr=log,
            )
        address = f"127.0.0.1:{self._ports['s3.port']}"
        self.endpoint = f"http://{address}"
        try:
            eventually(self._listens)
            self._client = Minio(address, self.KEY, self.secret, secure=False)
            for bucket in ("open", "closed"):
                self._client.make_bucket(bucket)
                # Version 4.18 stalls for 15 s after its first write, so that is waited out here.
                self._client.put_object(bucket, "ready", io.BytesIO(b"yes"), 3)
                self._client.remove_object(bucket, "ready")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        for port in self._ports.values():  # sockets that no option moves
            for left in Path("/tmp").glob(f"seaweedfs-*-{port}.sock"):
                left.unlink(missing_ok=True)

    def names(self, bucket):
        return [each.object_name for each in self._client.list_objects(bucket, recursive=True)]

    def _listens(self):
        assert self._process.poll() is None, (self._folder / "log").read_text()[-2000:]
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._ports["s3.port"])) == 0


def _free_ports(names):
    with contextlib.ExitStack() as held:
        return {
            name: held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            for name in names
        }
