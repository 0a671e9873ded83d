"""Seeded random jobs: keys, separators, sort specs, splits and reducer counts."""

import shlex
from random import Random

from conformance.case import Case

WORDS = ["a", "ab", "abc", "B", "zebra", "zebra crossing", "é", "éa", "日本", "😀", "~", "0", "\1"]


def random_case(seed):
    random = Random(seed)
    separator = random.choice(["\t", "\t", ",", "|", ":"])
    numeric = [random.random() < 0.5 for _ in range(random.randint(1, 4))]
    key_fields = random.randint(1, len(numeric))

    def number():
        whole = random.choice([random.randint(-12, 12), random.randint(-(10**9), 10**12)])
        return f"{whole}{random.choice(['', '', '.5', '.25', '.250', '.001'])}"

    def line():
        fields = [number() if is_number else random.choice(WORDS) for is_number in numeric]
        return separator.join(fields) + random.choice(["\n", "\n", "\r\n", "\r"])

    def spec(field):
        flags = "n" * (numeric[field] and random.random() < 0.8) + random.choice(["", "r"])
        last = field if "n" in flags else random.randint(field, key_fields - 1)
        last_byte = random.choice(["", "", ".1", ".3"]) if "n" not in flags else ""
        return f"-k{field + 1},{last + 1}{last_byte}{flags}"

    properties = {
        "mapreduce.job.maps": random.randint(1, 3),
        "stream.map.output.field.separator": separator,
        "stream.num.map.output.key.fields": key_fields,
        "mapreduce.map.output.key.field.separator": separator,
    }
    options = ["-mapper", "cat", "-numReduceTasks", str(random.randint(1, 3))]
    if random.random() < 0.7:
        chosen = random.sample(range(key_fields), random.randint(1, key_fields))
        # The last spec breaks the ties, whose order Hadoop leaves open.
        properties["mapreduce.partition.keycomparator.options"] = (
            f"{' '.join(map(spec, chosen))} -k1"
        )
        properties["mapreduce.job.output.key.comparator.class"] = (
            "org.apache.hadoop.mapred.lib.KeyFieldBasedComparator"
        )
    if random.random() < 0.7:
        first = random.randint(1, key_fields)
        properties["mapreduce.partition.keypartitioner.options"] = (
            f"-k{first}.{random.randint(1, 2)},{random.randint(first, key_fields + 1)}"
        )
        options += ["-partitioner", "org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner"]
    words = [f"-D{name}={value}" for name, value in properties.items()] + options
    data = "".join(line() for _ in range(random.randint(200, 600))).encode()
    fields_in_output = key_fields if separator == "\t" else 1
    return Case(f"random-{seed}", shlex.join(words), data, key_fields=fields_in_output)
