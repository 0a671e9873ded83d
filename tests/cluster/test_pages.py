"""Hadoop's web pages work from the host's browser, and other sites' pages cannot use them."""

import re
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from uuid import uuid4

import pytest

from clusters import ONE_MAP, WORDS, job_in, put, wait_until
from mrlab.cluster.compose import Cluster

pytestmark = pytest.mark.docker


@pytest.fixture
def ports(cluster):
    settings = Cluster().members()["master"].settings
    return {name.removeprefix("MRLAB_PORT_"): port for name, port in settings.items()}


@pytest.fixture
def other_site(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def test_ports_are_on_loopback_and_nothing_is_root(cluster):
    node = cluster.client.node
    published = node.api.inspect_container(node.id)["NetworkSettings"]["Ports"].values()
    assert {binding["HostIp"] for bindings in published for binding in bindings} == {"127.0.0.1"}
    # Docker's own runc is root for a moment, as it starts a health check.
    lines = cluster.client.run(["ps", "-eo", "uid=,comm="]).stdout.splitlines()
    assert {line.split()[0] for line in lines if b"runc" not in line} == {b"1000"}


def test_a_foreign_host_name_is_refused(ports):
    for page in ("HDFS", "YARN", "HISTORY", "DATANODE", "NODEMANAGER"):
        connection = HTTPConnection("127.0.0.1", int(ports[page]), timeout=60)
        connection.request("GET", "/conf", headers={"Host": f"site.example:{ports[page]}"})
        assert connection.getresponse().status == 403
        connection.close()


@pytest.mark.browser
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_another_sites_page_can_neither_read_nor_change(
    cluster, folder, ports, page, other_site, host
):
    put(cluster.store, f"{folder}/file", WORDS)
    file = f"/webhdfs/v1{folder}/file?user.name=hadoop"
    requests = [
        ("GET", f"{ports['HDFS']}{file}&op=GETFILESTATUS"),
        ("GET", f"{ports['DATANODE']}{file}&op=OPEN&namenoderpcaddress=master:9000"),
        ("POST", f"{ports['HDFS']}{file}&op=TRUNCATE&newlength=0"),
        ("POST", f"{ports['YARN']}/ws/v1/cluster/apps/new-application"),
    ]
    page.goto(f"http://{host}:{other_site}/")
    session = page.context.new_cdp_session(page)
    statuses = []
    session.on(
        "Network.responseReceivedExtraInfo", lambda seen: statuses.append(seen["statusCode"])
    )
    session.send("Network.enable")
    attempt = "([method, url, mode]) => fetch(url, {method, mode}).then(r => r.text(), () => '')"
    for method, target in requests:
        for mode in ("cors", "no-cors"):
            assert page.evaluate(attempt, [method, f"http://localhost:{target}", mode]) == ""
    page.wait_for_timeout(200)
    assert statuses.count(403) == 2 * len(requests)
    assert cluster.store.size(f"{folder}/file") == len(WORDS)


@pytest.mark.browser
def test_the_explorer_shows_and_downloads_a_file(cluster, folder, ports, page):
    put(cluster.store, f"{folder}/words.txt", WORDS)
    page.set_default_timeout(120_000)
    page.goto(f"http://localhost:{ports['HDFS']}/explorer.html#{folder}")
    page.get_by_text("words.txt").click()
    page.get_by_text("Head the file").click()
    page.wait_for_function(
        "document.querySelector('#file-info-preview-body').value.includes('dog')"
    )
    with page.expect_download() as download:
        page.get_by_text("Download", exact=True).click()
    assert download.value.path().read_bytes() == WORDS


@pytest.mark.browser
def test_a_jobs_page_leads_to_its_history_and_task_logs(cluster, folder, ports, page):
    name = f"job-{uuid4().hex[:8]}"
    mapper = "sh -c 'cat; echo a line for the log >&2'"
    properties = (*ONE_MAP, ("mapreduce.job.name", name))
    assert cluster.run(
        job_in(cluster, folder, mapper=mapper, reducer="NONE", properties=properties)
    ).succeeded

    def shows(text):
        page.reload()
        return text in page.inner_text("body")

    page.set_default_timeout(120_000)
    page.goto(f"http://localhost:{ports['YARN']}/cluster/apps")
    page.locator("#apps tr", has_text=name).get_by_text(re.compile("^application_")).click()
    wait_until(lambda: shows("History"))
    page.get_by_role("link", name="History", exact=True).click()
    assert page.url.startswith(f"http://localhost:{ports['HISTORY']}/")
    page.get_by_role("link", name="Map", exact=True).click()
    page.get_by_text(re.compile("^task_.*_m_000000$")).click()
    page.locator("#attempts").get_by_role("link", name="logs").click()
    wait_until(lambda: shows("a line for the log"), 120)
