"""The jobs. None states its result: that comes from real Hadoop alone.

Starting a task is what Hadoop spends its time on, so most jobs have few, and try many things.
"""

import bz2
import gzip
import zlib

from conformance.case import Case
from conformance.random_cases import random_case

LIB = "org.apache.hadoop.mapred.lib."
ONE_MAP = "-D mapreduce.job.maps=1"
SHOW = "-mapper 'python3 show.py' -reducer NONE"
EMIT = "-mapper 'python3 emit.py'"
COUNT = "-mapper 'python3 words.py' -reducer 'python3 total.py'"
BY_FIELDS = f"-partitioner {LIB}KeyFieldBasedPartitioner"
COMPARATOR = f"-D mapreduce.job.output.key.comparator.class={LIB}KeyFieldBasedComparator"
COMPRESS = "-D mapreduce.output.fileoutputformat.compress=true"
CODEC = "-D mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress."
PAGES = "-inputreader 'StreamXmlRecordReader,begin=<page>,end=</page>'"

BOM = b"\xef\xbb\xbf"
TEXT = "the cat sat\non the mat\n\nthe café shut\nand the cat left the mat\n".encode()
ODD_KEYS = (
    b"\nhello\n\xc3\xa9\n\xf0\x9f\x98\x80\n\xff\xfe\n\xe2\x82\na\0\na\nA\nab\n~\n \n\xed\xa0\x80x\n"
)
ADDRESSES = b"11.12.1.2\n11.14.2.3\n11.11.4.1\n11.12.1.1\n11.14.2.2\n9.100.7.7\n11.9.3.3\n"
LONG = b"".join(b"%07d 0123456789012345678901234567890123456789 \n" % n for n in range(20_000))


def gzipped(data):
    return gzip.compress(data, compresslevel=0, mtime=0)  # the same bytes with every zlib


def fields(count):
    return f"-D stream.num.map.output.key.fields={count}"


def sorted_by(options, count):
    return (
        f"{ONE_MAP} {COMPARATOR} {fields(count)} "
        f"-D 'mapreduce.partition.keycomparator.options={options}'"
    )


def rows(text):
    """Lines from `a,1 b,2`, with _ for a space."""
    return text.replace(",", "\t").replace(" ", "\n").replace("_", " ").encode() + b"\n"


REFUSED = [
    Case("no-input-option", "-mapper cat -output @/out"),
    Case("late-generic-option", "-mapper cat -D a=b"),
    Case("late-generic-option-after-input", "-input @/in -D a=b -mapper cat"),
    Case("stray-word", "-mapper python3 mapper"),
    Case("joined-value", "-mapper=cat"),
    Case("wrong-case", "-Mapper cat"),
    Case("missing-file", "-file nothing.txt -mapper cat"),
    Case("missing-files-entry", "-files nothing.txt -mapper cat"),
    Case("files-takes-no-glob", "-files '*.txt' -mapper cat", local={"a.txt": b"a"}),
    Case("short-partitioner", "-mapper cat -partitioner KeyFieldBasedPartitioner"),
    Case("short-n-line", "-mapper cat -inputformat NLineInputFormat"),
    Case("short-xml-reader", "-mapper cat -inputreader StreamXmlRecord,begin=a,end=b"),
    Case("output-exists", "-mapper cat", {"in": TEXT, "out/keep": b"mine\n"}),
    Case("input-missing", "-mapper cat", {}),
    Case("input-hidden", "-mapper cat -input @/_in", {"_in": TEXT}),
    Case("glob-matches-nothing", "-mapper cat -input @/*.txt"),
    Case("glob-malformed", "-mapper cat -input @/[a"),
    Case("subfolder", "-mapper cat", {"in/a": TEXT, "in/sub/b": TEXT}),
]

COMMAND_LINE = [
    Case("word-count", f"{COUNT} -numReduceTasks 2", TEXT),
    Case(
        "first-option-and-last-property-win",
        "-D mapred.map.tasks=1 -Dmapreduce.job.reduces=3 -D mapred.reduce.tasks=2 -D alone "
        "-mapper '\"cat\"' -mapper false -reducer cat -reducer false",
        TEXT,
    ),
    Case(
        "none-beats-count",
        "-D mapreduce.job.reduces=2 -numReduceTasks 3 -reducer NONE -mapper cat -combiner false "
        "-jobconf mapreduce.job.maps=1",
        TEXT,
    ),
    Case(
        "command-splitting",
        f"{ONE_MAP} -reducer NONE -mapper "
        r'''"python3  arguments.py --x=\"a b\" 'c  d'e '' \$HOME *.py a\\ b | 'open end"''',
        TEXT,
    ),
    Case(
        "shipping",
        f"{ONE_MAP} -files a.txt#alias,folder -files dropped.txt -file src/m.sh b.txt "
        "-mapper src/m.sh -reducer NONE",
        TEXT,
        local={
            "src/m.sh": b"#!/bin/sh\ncat alias folder/inner b.txt\nls a.txt dropped.txt\n"
            b"test -L alias && test -x alias && echo linked\ntest -d $TMPDIR && basename $TMPDIR\n",
            "a.txt": b"a\n",
            "b.txt": b"b\n",
            "dropped.txt": b"dropped\n",
            "folder/inner": b"inner\n",
        },
    ),
    *(
        Case(
            name,
            f"{ONE_MAP} -files m.py,helper.py {more} -mapper 'python3 m.py' -reducer NONE",
            local={"m.py": b"import helper\n", "helper.py": b"print('imported')\n"},
        )
        for name, more in [("import-fails", ""), ("import-with-path", "-cmdenv PYTHONPATH=.")]
    ),
    Case(
        "files-keeps-the-folder-in-a-command",
        f"{ONE_MAP} -files src/m.sh -mapper src/m.sh -reducer NONE",
        local={"src/m.sh": b"#!/bin/sh\ncat\n"},
    ),
    Case(
        "no-shebang",
        f"{ONE_MAP} -files m -mapper m -reducer NONE",
        local={"m": b"echo from the shell\n"},
    ),
    Case(
        "crlf-shebang",
        f"{ONE_MAP} -files m.py -mapper m.py -reducer NONE",
        local={"m.py": b"#!/usr/bin/env python3\r\nprint(1)\r\n"},
    ),
]

SCRIPTS = [
    Case(
        "environment",
        f"{ONE_MAP} -D 'my.na-me=x y=z' -D my.other='${{my.na-me}}!' -D A=property "
        "-D mapred.job.name=named -cmdenv 'A=x y' -cmdenv B=1=2 -cmdenv B=3=4 "
        "-mapper 'python3 variables.py A B my_na_me my_other LANG map_input_start map_input_length "
        "mapred_task_is_map mapreduce_task_id mapred_task_id mapred_tip_id mapreduce_job_id "
        "mapreduce_job_maps mapreduce_job_reduces mapreduce_job_name mapred_task_partition' "
        "-combiner 'python3 variables.py mapreduce_task_ismap mapreduce_map_input_length' "
        "-reducer 'python3 variables.py mapreduce_task_ismap mapreduce_task_attempt_id "
        "mapreduce_map_input_file mapreduce_task_partition mapred_reduce_tasks'",
        b"line\n",
    ),
    Case(
        "old-names",
        "-D mapred.map.tasks=2 -D mapreduce.job.maps=1 -D mapred.job.name=old -D a.b=1 -D a.b=2 "
        "-numReduceTasks 0 -mapper 'python3 variables.py mapred_job_name mapreduce_job_name a_b "
        "mapred_job_id mapred_reduce_tasks mapred_map_tasks mapreduce_task_timeout'",
        b"line\n",
    ),
    Case(
        "reporter",
        f"{ONE_MAP} -mapper 'python3 emit.py stderr' -reducer NONE",
        b"\\n\n".join(
            b"reporter:" + line
            for line in b"counter:g,c,1|counter:g,c,+2|counter:g,minus,-1|counter:g,zero,0|"
            b"counter:g,comma,1,|counter:g,space, 1|counter:g,float,1.0|counter:g,a,b,1|"
            b"counter: h , c ,5 |counter:g,crlf,1\\r|counter:g,\\xc3\\xa9,1|counter:B,Z,1|"
            b"counter:g,big,9223372036854775807|status:busy|other|counter:g,1|"
            b"counter:g,%s,1|counter:g,unended,1".replace(b"%s", b"n" * 70).split(b"|")
        ),
    ),
    *(
        Case(
            name,
            f"{ONE_MAP} -mapper 'python3 emit.py stderr' -reducer NONE",
            b"".join(b"reporter:counter:g%d,c%d,1\\n\n" % (n % groups, n) for n in range(count)),
        )
        for name, count, groups in [("100-counters", 100, 40), ("130-counters", 130, 1)]
    ),
    Case("mapper-fails", f"{ONE_MAP} -mapper 'python3 leave.py 3'", TEXT),
    Case("reducer-is-missing", f"{ONE_MAP} -mapper cat -reducer IdentityReducer", TEXT),
    Case(
        "status-forgiven",
        f"{ONE_MAP} -D stream.non.zero.exit.is.failure=false "
        "-mapper 'python3 leave.py 3' -reducer 'python3 leave.py 4'",
        TEXT,
    ),
    Case(
        "leaves-100-kb-unread",
        f"{ONE_MAP} -mapper 'python3 leave.py 0 1' -reducer NONE",
        LONG[:100_000],
    ),
    Case("leaves-1-mb-unread", f"{ONE_MAP} -mapper 'python3 leave.py 0 1' -reducer NONE", LONG),
    Case(
        "unread-input-forgiven",
        f"{ONE_MAP} -D stream.minRecWrittenToEnableSkip_=0 -mapper 'head -n 1' -reducer NONE",
        LONG,
    ),
    Case("reducer-leaves-early", f"{ONE_MAP} -mapper cat -reducer 'head -n 3'", LONG),
    Case(
        "reducer-without-input-is-not-heard",
        f"{ONE_MAP} -mapper 'python3 leave.py 0' -reducer 'python3 leave.py 0' -numReduceTasks 2",
    ),
    Case("reducer-without-input-fails", "-mapper cat -reducer false"),
]

READING = [
    Case("five-bytes", SHOW, b"a\nb\nc"),
    Case("line-ends-on-boundaries", f"-D mapreduce.job.maps=4 {SHOW}", b"abc\r\nde\nf\r\rg\xffhi"),
    Case("bom", SHOW, {"in/a": BOM + b"first\n" + BOM + b"second\n", "in/b": BOM}),
    Case(
        "least-split-size",
        f"-D mapreduce.job.maps=9 -D mapred.min.split.size=30 -D mapred.max.split.size=5 {SHOW}",
        TEXT,
    ),
    Case(
        "globs",
        f"{ONE_MAP} {SHOW} -input '@/{{a,d/b}}.t?t,@/[^a-b]*.txt' -input @/a.txt",
        {"a.txt": b"a\n", "d/b.txt": b"bb\n", "c é%20#.txt": b"ccc\n", "_c.txt": b"hidden\n"},
    ),
    Case(
        "folders",
        f"{ONE_MAP} -D mapreduce.input.fileinputformat.input.dir.recursive=true {SHOW} "
        "-input @/_top/in",
        {f"_top/in/{name}": b"x\n" for name in ("a", "_b", ".c", "sub/d", "_sub/e")}
        | {"_top/in/empty": b""},
    ),
    Case("empty-folder", "-mapper cat -reducer cat", {"in": None}),
    Case(
        "compressed-input",
        SHOW,
        {
            "in/two.GZ": gzipped(BOM + b"one\r\ntw") + gzipped(b"o\nthree"),
            "in/b.deflate": zlib.compress(b"deflated\n", 0),
            "in/raw.xz": b"not xz\n",
        },
    ),
    Case("bzip2-input", SHOW, {"in/a.bz2": bz2.compress(TEXT)}),
    Case("broken-gzip", "-mapper cat -reducer NONE", {"in/a.gz": gzipped(TEXT)[:-20]}),
    Case(
        "record-delimiter",
        f"-D mapreduce.job.maps=3 -D 'textinputformat.record.delimiter=<=>' {SHOW}",
        b"one\ntwo<=>3<<=>4<=><=>5\r\n<=",
    ),
    Case(
        "paragraphs",
        f"-D mapreduce.job.maps=3 -D 'textinputformat.record.delimiter=\n\n' {SHOW}",
        b"one\ntw\n\n\nthree\n\n\n\nfour\n\n\n",
    ),
    Case(
        "key-value-input",
        f"{ONE_MAP} -D key.value.separator.in.input.line=:= -D stream.map.input.field.separator=// "
        f"-inputformat KeyValueTextInputFormat {SHOW}",
        BOM + b"a:=b:c\nno separator\n:\n\n",
    ),
    Case(
        "n-line-input",
        "-D mapreduce.input.lineinputformat.linespermap=2 "
        f"-inputformat {LIB}NLineInputFormat {SHOW}",
        b"one\ntwo\r\nthree and more\n\nfive",
    ),
    Case("offsets-shown", f"-D stream.map.input.ignoreKey=false {SHOW}", BOM + TEXT),
    Case(
        "xml",
        f"{ONE_MAP} {PAGES} {SHOW}",
        b'x<page>a\r\nb</page> <page id="2">c</page><page><page>d</page></page><<page>e</page>'
        b"<page>f<</page><page>\xc3\xa9</page><pa<page>g</page><<<page>h</page><page>open",
    ),
    Case(
        "xml-splits",
        f"-D mapreduce.job.maps=4 {PAGES} {SHOW}",
        b"<page>a</page>\n<page>bbbbbbbbbbbbbbbbbbb</page><page>c</page>",
    ),
    Case(
        "xml-loose-markers",
        f"-inputreader StreamXmlRecordReader,begin=xml,end=/xml {SHOW}",
        b'<?xml version="1.0"?>\n<xml>a</xml>\n<xml>b</xml>\n<xml>c</xml>\n',
    ),
    Case("xml-compressed", f"{PAGES} {SHOW}", {"in/a.bz2": bz2.compress(b"<page>a</page>")}),
    Case("xml-overridden", f"{ONE_MAP} {PAGES} -inputformat TextInputFormat {SHOW}", TEXT),
    Case("xml-without-end", f"{ONE_MAP} -inputreader StreamXmlRecordReader,begin=a {SHOW}", TEXT),
]

KEYS = [
    Case(
        "script-output-lines",
        f"{ONE_MAP} {EMIT} -reducer 'python3 show.py'",
        rb"b\t1\t2\r\nc\r\n\n a \t \rd\xff\n\xef\xbb\xbfe\x0b\x0c\x1c\x85\tv\nlast",
    ),
    Case(
        "separators",
        f"{ONE_MAP} -D stream.map.output.field.separator=:: {fields(2)} "
        "-D stream.reduce.input.field.separator=, -D stream.reduce.output.field.separator=: "
        "-D stream.num.reduce.output.key.fields=3 -D 'mapred.textoutputformat.separator= => ' "
        "-mapper cat -reducer cat",
        b"a::b::c::d\ne::f\ng\nh:::i::::j\n::::\n",
    ),
    Case(
        "map-only-key-fields",
        f"{ONE_MAP} {fields(2)} -mapper cat -numReduceTasks 0",
        rows("z,1,2,3 y,1 x  w,, v,"),
    ),
    Case("hash-partitioner", f"{ONE_MAP} -mapper cat -numReduceTasks 3", ODD_KEYS),
    Case(
        "partitioner-without-options",
        f"{ONE_MAP} -mapper cat {BY_FIELDS} -numReduceTasks 3",
        ODD_KEYS,
    ),
    Case(
        "partitioner-ranges",
        f"{ONE_MAP} {fields(3)} -D 'mapred.text.key.partitioner.options=-k3 -k1.1,1.2 -k2,2' "
        f"-mapper cat {BY_FIELDS} -numReduceTasks 3",
        ODD_KEYS + rows("a,b ab,c,d abc,,e ,x ,,y q,r, long,er,key,value"),
    ),
    Case(
        "secondary-sort",
        f"{sorted_by('-k2,2nr -k4,4', 4)} -D stream.map.output.field.separator=. "
        "-D map.output.key.field.separator=. -D num.key.fields.for.partition=2 "
        f"-D mapred.text.key.partitioner.options=-k4 -mapper cat {BY_FIELDS} -numReduceTasks 2",
        ADDRESSES,
    ),
    Case(
        "options-without-classes",
        f"{ONE_MAP} {fields(2)} -D mapreduce.partition.keypartitioner.options=-k1,1 "
        "-D mapreduce.partition.keycomparator.options=-k2,2nr -mapper cat -numReduceTasks 2",
        rows("a,1 a,2 a,10 b,3 b,20"),
    ),
    Case(
        "odd-numbers",
        f"{sorted_by('-k1,1n -k2,2', 2)} -mapper cat",
        rows(
            "1e-05,b 0.5,a 1e3,a 2,a 1.50,b 1.5,a 1.500,c -0.0,b 0,a 0.0,c +5,a _5,a 3,a "
            "12,b 12abc,a 007,b 7,a -3,a -20,a -2.5,a -2.25,a .75,a 123456789012345678901234,a"
        ),
    ),
    Case(
        "global-flags",
        f"{sorted_by('-nr -k1,1 -k2,2r -k 3.2,3.3n', 3)} -mapper cat",
        rows("9,a,x10 10,a,x9 9,ab,x1 9,a,y9 9,a,z021 -1,b,x1"),
    ),
    Case(
        "ignored-flags",
        f"{sorted_by('-rn -t,', 1)} -D mapreduce.job.output.key.comparator.class="
        "org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator -mapper cat",
        rows("9 10 100 2"),
    ),
    Case("missing-field", f"{sorted_by('-k2,2r -k1,1', 3)} -mapper cat", rows("a,x b c,y d,,z")),
    Case(
        "long-field-separator",
        f"{sorted_by('-k2,2 -k1', 1)} -D map.output.key.field.separator=:: -mapper cat",
        b"a::z::1\nb::yb::2\nc::ya::3\nd::y::4\n",
    ),
]

JAVA = [
    Case("no-commands", "-numReduceTasks 2", TEXT + TEXT),
    Case("no-mapper-with-a-reducer", f"{ONE_MAP} -reducer cat", TEXT),
    *(
        Case(
            name,
            f"{ONE_MAP} -inputformat KeyValueTextInputFormat -mapper {LIB}IdentityMapper "
            f"-reducer {reducer}",
            rows("b,1 a,2,3 c"),
        )
        for name, reducer in [("identities", f"{LIB}IdentityReducer"), ("identity-and-cat", "cat")]
    ),
    Case(
        "aggregate",
        "-mapper cat -combiner false -reducer aggregate",
        rows(
            "LongValueSum:a,1 LongValueSum:a,+2 DoubleValueSum:big,1e7 DoubleValueSum:big,2 "
            "DoubleValueSum:small,0.0001 DoubleValueSum:d,0.1 DoubleValueSum:d,0.2 "
            "LongValueMax:m:x,-4 LongValueMax:m:x,-9 LongValueMin:a,4 LongValueMin:a,9 "
            "StringValueMax:s,pear StringValueMax:s,Zoo StringValueMin:s,pear StringValueMin:s,Z "
            "UniqValueCount:u,x UniqValueCount:u,y UniqValueCount:u,x ValueHistogram:h,x "
            "ValueHistogram:h,x ValueHistogram:h,y,5 ValueHistogram:h,z LongValueSum:a,1"
        ),
    ),
    Case("aggregate-without-type", f"{ONE_MAP} -mapper cat -reducer aggregate", rows("a,1")),
    Case("keys-only", f"{ONE_MAP} -io keyonlytext -mapper cat -reducer cat", TEXT),
    Case(
        "keys-only-from-the-mapper",
        f"{ONE_MAP} -D stream.map.output=keyonlytext -mapper cat -reducer cat",
        rows("b,1 a"),
    ),
]

COMBINING = [
    Case("combiner", f"{COUNT} -combiner 'python3 total.py' -numReduceTasks 2", TEXT),
    Case(
        "combiner-output-is-not-sorted",
        "-mapper cat -combiner 'sort -r' -reducer cat",
        rows("a,1 c,1 e,1 g,1 b,1 d,1 f,1"),
    ),
    Case(
        "combiner-shortens-keys",
        f"{ONE_MAP} {fields(2)} -D stream.reduce.input.field.separator=: "
        "-mapper cat -combiner cat -reducer 'python3 show.py'",
        rows("a,x,1 b,y,2 c"),
    ),
]

WRITING = [
    Case(
        "lazy-gzip-output",
        f"{ONE_MAP} {COMPRESS} {CODEC}GzipCodec -mapper cat -numReduceTasks 2 -lazyOutput",
        b"only\n",
    ),
    Case("bzip2-output", f"{ONE_MAP} {COMPRESS} {CODEC}BZip2Codec -mapper cat -reducer NONE", TEXT),
    Case("deflate-output", f"{ONE_MAP} {COMPRESS} -mapper cat -reducer NONE", TEXT),
    Case(
        "null-output",
        f"{ONE_MAP} -outputformat {LIB}NullOutputFormat -mapper cat -reducer NONE",
        TEXT,
    ),
]

RANDOM = [random_case(seed) for seed in range(10)]

GROUPS = [REFUSED, COMMAND_LINE, SCRIPTS, READING, KEYS, JAVA, COMBINING, WRITING, RANDOM]
CASES = {case.name: case for group in GROUPS for case in group}
