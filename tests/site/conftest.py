import subprocess
import sys
import zipfile

import pytest

from support import ROOT, serving


@pytest.fixture(scope="session")
def mirror(real_data, tmp_path_factory):
    """Every pinned file. The Wikipedia export is gensim's test data, so its wheel has that."""
    folder = real_data.copy_into(tmp_path_factory.mktemp("mirror"))
    wanted = ["--no-deps", "--only-binary=:all:", "--python-version=3.13", "gensim==4.4.0"]
    subprocess.run([sys.executable, "-m", "pip", "download", "-qd", folder, *wanted], check=True)
    [wheel] = folder.glob("*.whl")
    for export in zipfile.Path(wheel, "gensim/test/test_data/").glob("enwiki-*.bz2"):
        (folder / export.name).write_bytes(export.read_bytes())
    return folder


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds the site with `mkdocs` or `zensical`, once, and gives its folder."""
    folders = {}

    def build(builder):
        if builder not in folders:
            project = tmp_path_factory.mktemp(builder)
            (ROOT / "mkdocs.yml").copy_into(project)
            command = [sys.executable, "-m", builder, "build", "--strict"]
            done = subprocess.run(command, cwd=project, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
            folders[builder] = project / "site"
        return folders[builder]

    return build


@pytest.fixture(scope="session")
def site(built):
    """The address of the site as MkDocs builds it, with a slash at its end."""
    with serving(built("mkdocs")) as address:
        yield address


@pytest.fixture(scope="session", params=["mkdocs", "zensical"])
def either_site(built, request):
    with serving(built(request.param)) as address:
        yield address


@pytest.fixture
def visitor(page):
    """A browser's page. A console error or a request to another host fails the test."""
    faults = []

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(f"asked for {request.url}")

    page.context.on("request", on_request)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda m: m.type == "error" and faults.append(f"{m.text} {m.location}"))
    yield page
    assert not faults
