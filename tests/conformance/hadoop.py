"""Runs a case on the real cluster, through `mapred streaming` itself."""

import tempfile
from pathlib import Path

IN_FOLDER = 'cd "$0" && exec timeout 500 mapred streaming "$@"'


def run_on_hadoop(engine, case):
    """The result, and the client's log."""
    store = engine.store
    with store.scratch() as folder, tempfile.TemporaryDirectory() as local:
        for name, content in case.stored.items():
            if content is None:
                store.make_folder(f"{folder}/{name}")
            else:
                with store.write(f"{folder}/{name}") as file:
                    file.write(content)
        case.write_local_files(Path(local))
        with engine.client.bring([Path(local)]) as [there]:
            command = ["sh", "-c", IN_FOLDER, str(there), *case.arguments(folder)]
            client = engine.client.run(command, timeout=600)
        output = None
        if store.exists(f"{folder}/out"):
            output = {}
            for path in store.children(f"{folder}/out"):
                # Hadoop clears up after a failed job only once its client has ended.
                if not path.endswith("/_temporary"):
                    with store.read(path) as file:
                        output[path.rpartition("/")[2]] = file.read()
    log = client.stderr.decode(errors="replace")
    return case.result(client.returncode, log, output), log
