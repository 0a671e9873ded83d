from mrlab.checks import check


@check("count", weight=3)
def test_count(step):
    """each n-gram of each paragraph is counted"""
    step.passes(step.trials.round(0))


@check("count", weight=2, after=[test_count])
def test_count_any_schedule(step):
    """the job is right for any N, however Hadoop runs it"""
    step.is_right_under_any_schedule()


@check("count", weight=1, after=[test_count_any_schedule])
def test_count_memory(step):
    """the reducer holds one n-gram at a time"""
    step.needs_little_memory()


@check("top", weight=2)
def test_top(step):
    """the K commonest n-grams come out, highest count first"""
    step.passes(step.trials.round(0))


@check("top", weight=2, after=[test_top])
def test_top_any_schedule(step):
    """the job is right for any K, however Hadoop runs it"""
    step.is_right_under_any_schedule()


@check("top", weight=2, after=[test_top_any_schedule])
def test_top_memory(step):
    """the reducer reads a long input to its end, and holds K rows at most"""
    step.needs_little_memory()


@check("next", weight=2)
def test_next(step):
    """each n-gram gets the probability of its last word"""
    step.passes(step.trials.round(0))


@check("next", weight=3, after=[test_next])
def test_next_any_schedule(step):
    """the job is right for n-grams of any length, however Hadoop runs it"""
    step.is_right_under_any_schedule()


@check("next", weight=1, after=[test_next_any_schedule])
def test_next_memory(step):
    """the reducer holds one prefix's words at most"""
    step.needs_little_memory()


@check("chain", after=[test_count_any_schedule, test_top_any_schedule, test_next_any_schedule])
def test_chain(step):
    """top and next work on the output of your own count"""
    step.is_right_chained()
