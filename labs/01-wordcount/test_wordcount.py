from dataclasses import replace

from mrlab.checks import check


@check("count", weight=3)
def test_mapper(step):
    """the mapper writes each word with its count"""
    step.alone("mapper", tidy=step.lab.added_up).is_right()


@check("count", weight=3)
def test_reducer(step):
    """the reducer writes each word once, with its total"""
    step.alone("reducer", reference=step.reference.totals, generate=step.lab.ones).is_right()


@check("count", weight=3, after=[test_mapper, test_reducer])
def test_any_schedule(step):
    """the job is right however Hadoop runs it"""
    step.is_right_under_any_schedule()


@check("count", weight=1, after=[test_mapper])
def test_mapper_at_scale(step):
    """the mapper copes with a long text"""
    step.alone("mapper", tidy=step.lab.added_up).is_right_at_scale()


@check("count", weight=2, after=[test_reducer])
def test_reducer_memory(step):
    """the reducer holds one word at a time"""
    step.alone(
        "reducer",
        reference=step.reference.totals,
        generate=step.lab.ones,
        generate_large=step.lab.many_rows,
    ).needs_little_memory()


@check("combine", weight=2, after=[test_reducer])
def test_partial_counts(step):
    """the reducer adds up partial counts"""
    reference, generate = step.reference.totals, step.lab.partial_counts
    step.alone("reducer", reference=reference, generate=generate).is_right()


@check("combine", weight=2)
def test_combiner(step):
    """the combiner merges the rows of each word"""
    combiner = step.alone(
        "combiner",
        reference=step.reference.totals,
        generate=step.lab.partial_counts,
        generate_large=step.lab.long_words,
    )
    combiner.passes(combiner.trials.round(0))
    combiner.is_right_at_scale()


@check("combine", weight=2, after=[test_mapper, test_partial_counts, test_combiner])
def test_combined(step):
    """the job is right if the combiner runs never, once or often"""
    once = step.trials.round(0)
    never, often = (replace(once, combiner_passes=passes) for passes in (0, 2))
    step.passes(once, never, often, step.trials.whole())


@check("combine", weight=2, after=[test_combined])
def test_shuffle(step):
    """the job shuffles at most one record for two words"""
    step.shuffles_at_most(0.5)
