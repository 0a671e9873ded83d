"""python with_link.py INPUT RESULT [--combine]"""

import json
import sys
from pathlib import Path

from mrlab import link


def words(line, _):
    for word in line.lower().split():
        yield word, 1


def total(word, counts):
    yield word, sum(counts)


source, result, *combine = sys.argv[1:]
with link.connect("local") as hadoop:
    output, combiner = f"{hadoop.scratch()}/counts", total if combine else None
    job = hadoop.mapreduce(source, output, words, total, combiner=combiner, reducers=2)
    Path(result).write_text(json.dumps(dict(hadoop.read(job))))
