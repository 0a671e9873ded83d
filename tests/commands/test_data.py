import socket
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from support import mrlab


@pytest.fixture
def get(tmp_path):
    env = {"MRLAB_CACHE": str(tmp_path / "cache"), "no_proxy": "127.0.0.1"}
    return lambda *arguments: mrlab("data", "get", *arguments, cwd=tmp_path, env=env)


@pytest.fixture
def server(real_data):
    handler = partial(SimpleHTTPRequestHandler, directory=real_data)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def nobody_there():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))  # and never listens
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def test_books_come_without_the_header_and_then_from_the_cache(
    get, tmp_path, server, nobody_there, real_data
):
    assert get("shelf", "--mirror", server).stdout == "data/shelf\n"
    books = {path.name: path.read_text("utf-8") for path in (tmp_path / "data/shelf").iterdir()}
    assert len(books) == 4
    assert not any("Project Gutenberg License" in text for text in books.values())
    assert books["pride.txt"].endswith("uniting them.\n")
    assert get("leonardo", "--whole", "--mirror", nobody_there).returncode == 0
    assert (tmp_path / "data/5000-8.txt").read_bytes() == (real_data / "5000-8.txt").read_bytes()


def test_the_samples_are_the_same_each_time(get, tmp_path, real_data):
    sets = []
    for folder in ("one", "two"):
        assert get("leonardo-samples", "--mirror", real_data, "--to", folder).returncode == 0
        sets.append({path.read_bytes() for path in (tmp_path / folder).glob("*/*")})
    assert sets[0] == sets[1]
    assert len(sets[0]) == 5


def test_offline_it_names_the_sample(get, nobody_there):
    done = get("pride", "--mirror", nobody_there)
    assert done.returncode == 2
    assert "offline" in done.stderr
    assert "lighthouse.txt" in done.stderr


def test_another_edition_is_refused(get, tmp_path):
    (tmp_path / "1342-0.txt").write_text("another edition")
    assert "checksum differs" in get("pride", "--mirror", tmp_path).stderr
    assert not (tmp_path / "data").exists()


def test_a_changed_file_is_kept(get, tmp_path, real_data):
    (tmp_path / "alice.txt").write_text("my notes")
    assert get("alice", "--mirror", real_data, "--to", ".").returncode == 2
    assert (tmp_path / "alice.txt").read_text() == "my notes"
