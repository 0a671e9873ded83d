"""python3.11 with_mrjob.py INPUT RESULT [--combine]"""

import json
import sys
from pathlib import Path

from mrjob.job import MRJob
from mrjob.step import MRStep


class WordCount(MRJob):
    def configure_args(self):
        super().configure_args()
        self.add_passthru_arg("--combine", action="store_true")

    def words(self, _, line):
        for word in line.lower().split():
            yield word, 1

    def total(self, word, counts):
        yield word, sum(counts)

    def steps(self):
        combiner = {"combiner": self.total} if self.options.combine else {}
        return [MRStep(mapper=self.words, reducer=self.total, **combiner)]


if __name__ == "__main__":
    if any(argument.startswith("--step-num") for argument in sys.argv):
        WordCount.run()
    else:
        source, result, *combine = sys.argv[1:]
        job = WordCount(["--runner=local", "--no-conf", *combine, source])
        with job.make_runner() as runner:
            runner.run()
            Path(result).write_text(json.dumps(dict(job.parse_output(runner.cat_output()))))
