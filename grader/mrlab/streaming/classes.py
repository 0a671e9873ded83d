"""The Java classes that the local engine knows, under each name that Hadoop accepts."""

from typing import Literal

OLD = "org.apache.hadoop.mapred."
NEW = "org.apache.hadoop.mapreduce."

type InputFormat = Literal["text", "key-value", "n-line", "xml"]

IDENTITY_MAPPER = OLD + "lib.IdentityMapper"
IDENTITY_REDUCER = OLD + "lib.IdentityReducer"
TEXT = "org.apache.hadoop.io.Text"
LONG = "org.apache.hadoop.io.LongWritable"

INPUT_FORMATS: dict[str, InputFormat] = {
    "TextInputFormat": "text",
    OLD + "TextInputFormat": "text",
    "KeyValueTextInputFormat": "key-value",
    OLD + "KeyValueTextInputFormat": "key-value",
    OLD + "lib.NLineInputFormat": "n-line",
    "StreamInputFormat": "key-value",
    "org.apache.hadoop.streaming.StreamInputFormat": "key-value",
}
INPUT_READERS = dict.fromkeys(
    ["StreamXmlRecordReader", "org.apache.hadoop.streaming.StreamXmlRecordReader"], "xml"
)
OUTPUT_FORMATS = {OLD + "TextOutputFormat": "text", OLD + "lib.NullOutputFormat": "null"}
PARTITIONERS = {
    OLD + "lib.HashPartitioner": "hash",
    OLD + "lib.KeyFieldBasedPartitioner": "key-fields",
}
COMPARATORS = {
    TEXT + "$Comparator": "bytes",
    OLD + "lib.KeyFieldBasedComparator": "key-fields",
    NEW + "lib.partition.KeyFieldBasedComparator": "key-fields",
}
SUFFIXES_OF_CODECS = {
    "org.apache.hadoop.io.compress.DefaultCodec": ".deflate",
    "org.apache.hadoop.io.compress.DeflateCodec": ".deflate",
    "org.apache.hadoop.io.compress.GzipCodec": ".gz",
    "org.apache.hadoop.io.compress.BZip2Codec": ".bz2",
}
