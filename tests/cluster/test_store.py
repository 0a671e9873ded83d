"""HDFS as a Store. The quick `webfs` must act as the real `hadoop fs` does."""

import random

import pytest

from clusters import get, put
from mrlab.engines.hadoop.clients import NodeClient
from mrlab.engines.hadoop.store import HdfsStore

pytestmark = pytest.mark.docker

ODD_NAME = "-é a[1]*{x,y}%20#?+&.txt"


@pytest.fixture(params=["webfs", pytest.param("hadoop fs", marks=pytest.mark.full)])
def store(request, cluster):
    client = NodeClient(cluster.client.node)
    client.fs = tuple(request.param.split())
    return HdfsStore(client, cluster.store.folder)


def test_bytes_and_odd_names_come_back_as_they_were(store, folder):
    data = random.Random(0).randbytes(3_000_000)
    path = f"{folder}/new/{ODD_NAME}"
    put(store, path, data)
    assert get(store, path) == data
    assert store.size(path) == len(data)
    assert store.children(f"{folder}/new") == [path]
    assert store.glob(f"{folder}/*/*.txt") == [path]


def test_copy_rename_and_delete(cluster, store, folder):
    put(cluster.store, f"{folder}/a/empty", b"")
    store.copy(f"{folder}/a", f"{folder}/b")
    store.rename(f"{folder}/b", f"{folder}/c/d")
    store.delete(f"{folder}/a")
    assert cluster.store.children(folder) == [f"{folder}/c"]
    assert store.is_folder(f"{folder}/c/d")
    assert get(store, f"{folder}/c/d/empty") == b""


def test_errors_are_pythons_own(cluster, store, folder):
    put(cluster.store, f"{folder}/file", b"kept")
    with pytest.raises(FileExistsError):
        put(store, f"{folder}/file", b"lost")
    with pytest.raises(FileNotFoundError):
        get(store, f"{folder}/missing")
    with pytest.raises(IsADirectoryError):
        get(store, folder)
    assert not store.exists(f"{folder}/file/below")
    assert get(cluster.store, f"{folder}/file") == b"kept"


def test_an_interrupted_write_leaves_no_file(cluster, folder):
    with pytest.raises(KeyboardInterrupt), cluster.store.write(f"{folder}/half") as file:
        file.write(bytes(2_000_000))
        raise KeyboardInterrupt
    assert cluster.store.children(folder) == []


def test_scratch_is_removed(cluster):
    with cluster.store.scratch() as path:
        assert cluster.store.is_folder(path)
    assert not cluster.store.exists(path)
