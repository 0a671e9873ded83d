"""The options of `mapred streaming`: one table for the parser, `-help` and the docs."""

from typing import Literal, NamedTuple


class Option(NamedTuple):
    value: str  # what follows the option; empty for a flag
    meaning: str  # empty if only real Hadoop can do it
    # What a repeat does: only the "first" counts, "each" adds one value, or adds "many".
    repeat: Literal["first", "each", "many"] = "first"


# Every Hadoop tool takes these, and only in front of its own.
GENERIC = {
    "D": Option("NAME=VALUE", "Sets a property. The last value of a name wins", "each"),
    "files": Option("PATH[#NAME],...", "Puts files or folders into each task's folder"),
    "conf": Option("FILE", "Reads properties from a Hadoop XML file", "each"),
    "archives": Option("PATH,...", ""),
    "libjars": Option("PATH,...", ""),
    "fs": Option("URI", ""),
    "jt": Option("HOST:PORT", ""),
    "tokenCacheFile": Option("FILE", ""),
}

STREAMING = {
    "input": Option("PATH...", "Files, folders or globs to read. Required", "many"),
    "output": Option("FOLDER", "Where the parts go. Required, and must not exist"),
    "mapper": Option("COMMAND", "Turns input lines into key-value lines"),
    "combiner": Option("COMMAND", "Shrinks each mapper's sorted output before the shuffle"),
    "reducer": Option("COMMAND", "Reads the lines sorted by key. May be NONE or aggregate"),
    "numReduceTasks": Option("N", "How many reducers and parts. The default is 1; 0 is map-only"),
    "file": Option("PATH...", "Puts files into each task's folder", "many"),
    "cmdenv": Option("NAME=VALUE", "Sets a variable for the scripts, without spaces", "each"),
    "partitioner": Option("CLASS", "HashPartitioner or KeyFieldBasedPartitioner, by full name"),
    "inputformat": Option("CLASS", "TextInputFormat, KeyValueTextInputFormat or NLineInputFormat"),
    "inputreader": Option("SPEC", "StreamXmlRecordReader,begin=TEXT,end=TEXT"),
    "outputformat": Option("CLASS", "TextOutputFormat or NullOutputFormat"),
    "io": Option("NAME", "How scripts read and write records: text or keyonlytext"),
    "lazyOutput": Option("", "Leaves out empty parts"),
    "jobconf": Option("NAME=VALUE", "The old form of -D, which may come late", "each"),
    "verbose": Option("", "Accepted; it changes only how much Hadoop's client prints"),
    "debug": Option("", "Accepted; it changes only what Hadoop's client keeps"),
    "help": Option("", "Prints the options"),
    "info": Option("", "The same as -help"),
    "background": Option("", ""),
    "cacheFile": Option("URI...", "", "many"),
    "cacheArchive": Option("URI...", "", "many"),
    "mapdebug": Option("SCRIPT", ""),
    "reducedebug": Option("SCRIPT", ""),
    "dfs": Option("HOST:PORT", ""),
    "additionalconfspec": Option("FILE", ""),
}


def supported(options: dict[str, Option]) -> list[tuple[str, str]]:
    """How to write each option that the local engine takes, and what it means."""
    return [(f"-{name} {o.value}".rstrip(), o.meaning) for name, o in options.items() if o.meaning]


def usage() -> str:
    def listing(options: dict[str, Option]) -> str:
        return "\n".join(f"  {form:24}{meaning}" for form, meaning in supported(options))

    return f"""\
Usage: mrlab streaming [--on local|cluster|hadoop] [GENERIC OPTIONS] OPTIONS

Runs a Hadoop Streaming job. The arguments are those of `mapred streaming`:
  mrlab streaming -files mapper.py,reducer.py -input books -output counts \\
      -mapper "python3 mapper.py" -reducer "python3 reducer.py"

Generic options, which must come first:
{listing(GENERIC)}

Options:
{listing(STREAMING)}"""
