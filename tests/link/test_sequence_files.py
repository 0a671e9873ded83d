"""Real Hadoop reads the SequenceFiles that mrlab writes, and the other way round."""

import pytest

from mrlab import link
from mrlab.streaming.job import Job

COMPRESS = "mapreduce.output.fileoutputformat.compress"
FILES = {
    "1": [("é" * 100, -(2**62)), ("cat", 2)],
    "2": [(1.5, True)],
    "3": [(b"\0\xff", None)],
    "4": [(("a", "b"), 1), (None, "x\ty")],
    "5": [],
}


@pytest.fixture
def hadoop(cluster):
    with link.Connection(cluster, progress=False) as connection:
        yield connection


def export_all(hadoop):
    top = hadoop.scratch()
    for name, pairs in FILES.items():
        hadoop.export(f"{top}/{name}", pairs, sequence_file=True)
    return top


def test_pairs_come_back(anywhere):
    pairs = anywhere.read(export_all(anywhere))
    assert repr(list(pairs)) == repr([pair for pairs in FILES.values() for pair in pairs])


@pytest.mark.docker
def test_hadoop_fs_text_shows_them(hadoop, cluster):
    top = export_all(hadoop)
    shown = cluster.client.run(["hadoop", "fs", "-text", f"{top}/*"])
    assert shown.stdout.decode().splitlines() == [
        f"{'é' * 100}\t{-(2**62)}",
        "cat\t2",
        "1.5\ttrue",
        "00 ff\t(null)",
        '{"tuple":["a","b"]}\t1',
        'null\t"x\\ty"',
    ]


@pytest.mark.docker
@pytest.mark.full
@pytest.mark.parametrize(("unit", "codec"), [("RECORD", "DefaultCodec"), ("BLOCK", "BZip2Codec")])
def test_a_job_splits_ours_and_writes_compressed_ones_of_its_own(hadoop, cluster, unit, codec):
    top = hadoop.scratch()
    pairs = [(f"key {n}" * 10, (n - 2000) ** 3) for n in range(4000)]
    hadoop.export(f"{top}/in", pairs, sequence_file=True)
    job = Job(
        inputs=(f"{top}/in",),
        output=f"{top}/out",
        reducers=0,
        input_format="org.apache.hadoop.mapred.SequenceFileInputFormat",
        output_format="org.apache.hadoop.mapred.SequenceFileOutputFormat",
        properties=(
            ("mapreduce.job.output.key.class", "org.apache.hadoop.io.Text"),
            ("mapreduce.job.output.value.class", "org.apache.hadoop.io.LongWritable"),
            ("io.seqfile.compress.blocksize", "20000"),
            (COMPRESS, "true"),
            (f"{COMPRESS}.type", unit),
            (f"{COMPRESS}.codec", f"org.apache.hadoop.io.compress.{codec}"),
        ),
    )
    first, second = (list(hadoop.read(part)) for part in cluster.run(job).parts)
    assert first and second
    assert sorted(first + second) == sorted(pairs)
