"""Records what real Hadoop makes of the suite's jobs.

    cd tests && python -m conformance.record [NAME...]

Without names it runs the jobs that are new or have changed. `all` runs every one.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

from conformance.case import RECORDED, recorded
from conformance.cases import CASES
from conformance.hadoop import run_on_hadoop
from mrlab.engines.connect import connect


def main(names):
    engine = connect("cluster")
    results = {name: result for name, result in recorded().items() if name in CASES}
    stale = [n for n in CASES if results.get(n, {}).get("fingerprint") != CASES[n].fingerprint()]
    cases = [CASES[name] for name in (CASES if names == ["all"] else names or stale)]
    with ThreadPoolExecutor(2) as pool:
        runs = pool.map(lambda case: run_on_hadoop(engine, case), cases)
        for case, (result, log) in zip(cases, runs, strict=True):
            errors = [line for line in log.splitlines() if "rror" in line or "Exception" in line]
            print(case.name, result["status"], *errors[: bool(result["status"])], flush=True)
            results[case.name] = {"fingerprint": case.fingerprint(), **result}
            RECORDED.write_text(json.dumps(dict(sorted(results.items())), indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
