"""Hadoop's HTTP interfaces, as seen from inside the master's container."""

import json
from http.client import HTTPConnection, HTTPResponse
from typing import Any, BinaryIO
from urllib.parse import quote, urlencode, urlsplit

NAMENODE = "127.0.0.1:9870"
BLOCK = 1 << 20


class HdfsError(OSError):
    """Its arguments are the Java exception's name and message."""


def request(
    address: str, method: str, target: str, body: BinaryIO | None = None, timeout: float = 120
) -> HTTPResponse:
    connection = HTTPConnection(address, timeout=timeout, blocksize=BLOCK)
    connection.request(method, target, body, {"X-XSRF-HEADER": "mrlab"})
    return connection.getresponse()


def checked(response: HTTPResponse) -> HTTPResponse:
    if response.status >= 400:
        error = json.load(response)["RemoteException"]
        raise HdfsError(error["exception"], error["message"].partition("\n")[0])
    return response


def target_of(path: str, query: str) -> str:
    return f"/webhdfs/v1{quote(path)}?{query}"


def call(method: str, path: str, operation: str, **parameters: str) -> Any:
    query = urlencode({"op": operation, "user.name": "hadoop", **parameters}, quote_via=quote)
    return json.loads(checked(request(NAMENODE, method, target_of(path, query))).read() or "{}")


def transfer(method: str, path: str, operation: str, body: BinaryIO | None = None) -> HTTPResponse:
    """Asks the NameNode which DataNode to use, then sends the request there."""
    location = call(method, path, operation, noredirect="true", overwrite="true")["Location"]
    # The location's path is not quoted as it should be, so take only its two ends.
    address, query = urlsplit(location).netloc, location.rpartition("?")[2]
    return checked(request(address, method, target_of(path, query), body))
