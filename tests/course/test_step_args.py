import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrlab.course.step_args import MAP_KEY_FIELDS, ArgsError, parse_args, split_words

WORDS = st.lists(st.text("ab#'\" \t\\=-é"), max_size=6)


@given(WORDS, st.sampled_from([" ", "\n", "\r\n", " \\\n ", " # it's a comment\n"]))
def test_quoted_words_come_back_however_they_are_laid_out(words, between):
    assert split_words(between.join(map(shlex.quote, words))) == words


@given(st.lists(st.sampled_from(["-D", "-combiner", "a=b", "'", '"', "#", "\\", " ", "\n", "-k1"])))
def test_any_text_is_read_or_refused(pieces):
    try:
        assert parse_args("".join(pieces)).properties == ()
    except ArgsError as error:
        assert str(error)


def test_a_hash_within_a_word_starts_no_comment():
    args = parse_args("-D stream.map.output.field.separator=# # why\n-combiner 'python3 c.py'")
    assert args.properties == (("stream.map.output.field.separator", "#"),)
    assert args.combiner == "c.py"


def test_an_old_name_is_the_new_one():
    args = parse_args(f"-Dmapred.text.key.partitioner.options=-k1,1 -D {MAP_KEY_FIELDS}=2")
    assert args.get("mapreduce.partition.keypartitioner.options") == "-k1,1"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("-numReduceTasks 1", "-numReduceTasks is refused"),
        ("-D mapreduce.job.reduces=1", "mapreduce.job.reduces is refused"),
        ("-D stream.num.map.output.key.field=2", f"Did you mean {MAP_KEY_FIELDS}"),
        ("-partitioner my.Own", "my.Own is refused"),
        ("-combiner 'sh -c ls'", "python3 NAME.py"),
        ("-D mapreduce.partition.keycomparator.options=-k1,1 -k2,2nr", "Quote a value"),
        ("-D 'open", "never closed"),
        ("#" * 20_001, "longer than"),
    ],
    ids=lambda text: text[:30],
)
def test_what_the_lab_owns_is_refused_by_name(text, named):
    with pytest.raises(ArgsError, match=named):
        parse_args(text)
