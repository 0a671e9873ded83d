"""The few commands of `hadoop fs` that mrlab's store needs, through WebHDFS.

They take the same arguments and report errors in the same words, in a tenth of the time. There
are no globs, but a backslash quotes the next character, as it does there.
"""

import posixpath
import re
import shutil
import sys
from typing import BinaryIO

from node.webhdfs import BLOCK, HdfsError, call, transfer

MESSAGES = {
    "FileNotFoundException": "No such file or directory",
    "FileAlreadyExistsException": "File exists",
    "ParentNotDirectoryException": "Is not a directory",
    "AccessControlException": "Permission denied",
}


def resolve(argument: str) -> str:
    path = re.sub(r"^hdfs://[^/]*", "", re.sub(r"\\(.)", r"\1", argument))
    return posixpath.normpath(posixpath.join("/user/hadoop", path))


def stat(path: str) -> str:
    try:
        status = call("GET", path, "GETFILESTATUS")["FileStatus"]
    except HdfsError as error:
        if "is not a directory" in error.args[1]:
            raise HdfsError("FileNotFoundException", path) from None
        raise
    return f"{status['length']} {'directory' if status['type'] == 'DIRECTORY' else 'regular file'}"


def children(path: str) -> list[str]:
    statuses = call("GET", path, "LISTSTATUS")["FileStatuses"]["FileStatus"]
    return [posixpath.join(path, s["pathSuffix"]) if s["pathSuffix"] else path for s in statuses]


def refuse_existing(path: str) -> None:
    try:
        stat(path)
    except HdfsError:
        return
    raise HdfsError("FileAlreadyExistsException", path)


def cat(path: str) -> None:
    if stat(path).endswith("directory"):
        raise HdfsError("", "Is a directory")
    response = transfer("GET", path, "OPEN")
    shutil.copyfileobj(response, sys.stdout.buffer, BLOCK)
    if response.length:
        raise HdfsError("", "the DataNode stopped before the end of the file")


def put(source: BinaryIO, path: str) -> None:
    refuse_existing(path)
    draft = f"{path}._COPYING_"
    transfer("PUT", draft, "CREATE", source)
    move(draft, path)


def copy(source: str, target: str) -> None:
    if stat(source).endswith("directory"):
        paths = children(source)
        call("PUT", target, "MKDIRS")
        for path in paths:
            copy(path, posixpath.join(target, posixpath.basename(path)))
    else:
        put(transfer("GET", source, "OPEN"), target)


def move(source: str, target: str) -> None:
    if not call("PUT", source, "RENAME", destination=target)["boolean"]:
        stat(source)
        refuse_existing(target)
        stat(posixpath.dirname(target))
        raise HdfsError("", "Input/output error")


def main(arguments: list[str]) -> None:
    match arguments:
        case ["-stat", "%b %F", path]:
            print(stat(resolve(path)))
        case ["-ls", "-C", path]:
            sys.stdout.writelines(f"{child}\n" for child in children(resolve(path)))
        case ["-cat", path]:
            cat(resolve(path))
        case ["-put", "-", path]:
            put(sys.stdin.buffer, resolve(path))
        case ["-cp", source, target]:
            copy(resolve(source), resolve(target))
        case ["-mv", source, target]:
            move(resolve(source), resolve(target))
        case ["-mkdir", "-p", path]:
            call("PUT", resolve(path), "MKDIRS")
        case ["-rm", "-r", "-skipTrash", path]:
            if not call("DELETE", resolve(path), "DELETE", recursive="true")["boolean"]:
                raise HdfsError("FileNotFoundException", path)
        case _:
            sys.exit("webfs: no such command; use `hadoop fs`")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except HdfsError as error:
        exception, message = error.args
        sys.exit(f"webfs: {MESSAGES.get(exception, message)}")
    except OSError as error:
        sys.exit(f"webfs: HDFS does not answer: {error}")
