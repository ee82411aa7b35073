"""An S3 bucket, to write to. The client is MinIO's, since botocore refuses a current dateutil."""

import configparser
import contextlib
import io
import os
import re
from collections.abc import Iterator
from urllib.parse import urlsplit

import urllib3
from minio import Minio
from minio.credentials.providers import AWSConfigProvider, ChainedProvider, EnvAWSProvider, Provider
from minio.error import MinioException, S3Error

from lapel_edge.sharing.packs.storage import network
from lapel_edge.sharing.packs.storage.failures import Failure
from lapel_shared.packs.file import MOST_ENCRYPTED_BYTES

_AMAZON = "https://s3.amazonaws.com"
_ONE_PART = 16 << 20  # above any blob, so that each is written in one atomic request


class Bucket:
    """Paths are `bucket/key`."""

    def __init__(self, endpoint: str) -> None:
        self._endpoint = urlsplit(endpoint or _AMAZON)

    def write(self, path: str, value: bytes) -> None:
        bucket, key = path.split("/", 1)
        # urllib3's timeout covers the sending of a whole body, so it must grow with that.
        with self._client(network.MOST_SECONDS * len(value) / MOST_ENCRYPTED_BYTES) as client:
            client.put_object(bucket, key, io.BytesIO(value), len(value), part_size=_ONE_PART)

    def delete(self, path: str) -> None:
        bucket, key = path.split("/", 1)
        with self._client() as client:
            client.remove_object(bucket, key)

    @contextlib.contextmanager
    def _client(self, sending_seconds: float = 0) -> Iterator[Minio]:
        keys = _keys()
        network.resolve(self._endpoint.hostname or "", self._endpoint.port)
        with urllib3.PoolManager(
            timeout=network.QUIET_SECONDS + sending_seconds,
            retries=False,
            ca_certs=os.environ.get("AWS_CA_BUNDLE"),
        ) as pool:
            try:
                yield Minio(
                    self._endpoint.netloc,
                    secure=self._endpoint.scheme == "https",
                    region=os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION"),
                    credentials=keys,
                    http_client=pool,
                )
            except S3Error as error:
                code = re.sub(r"\W", "", error.code or "")[:40]
                raise Failure(f"S3 answered {code}") from None
            except urllib3.exceptions.SSLError:
                raise Failure("its certificate is not trusted") from None
            except urllib3.exceptions.HTTPError:
                raise Failure("it cannot be reached") from None
            except (MinioException, SyntaxError):  # the latter is from XML
                raise Failure("it does not answer as S3 does") from None
            except ValueError:
                raise Failure("its name, region or keys are not valid for S3") from None


def _keys() -> Provider:
    """From the variables, else the credentials file. No metadata service is ever asked."""
    keys = ChainedProvider([EnvAWSProvider(), AWSConfigProvider()])
    try:
        keys.retrieve()
    except (ValueError, configparser.Error):
        raise Failure(
            "no S3 keys were found in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, "
            "or in ~/.aws/credentials"
        ) from None
    return keys
