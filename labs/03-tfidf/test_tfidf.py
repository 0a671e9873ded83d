from mrlab.checks import check


@check("tf", weight=2)
def test_tf(step):
    """each word is counted in each document"""
    step.passes(step.trials.round(0))


@check("tf", weight=1, after=[test_tf])
def test_tf_names(step):
    """a document has its file's name, whatever that is"""
    step.passes(step.trials.round(1))


@check("tf", weight=2, after=[test_tf_names])
def test_tf_any_schedule(step):
    """the job is right however Hadoop runs it"""
    step.is_right_under_any_schedule()


@check("tf", weight=1, after=[test_tf_any_schedule])
def test_tf_memory(step):
    """the reducer needs little memory for long documents"""
    step.needs_little_memory()


@check("df", weight=2)
def test_df(step):
    """each row gets the number of documents that hold its word"""
    step.passes(step.trials.round(0))


@check("df", weight=1, after=[test_df])
def test_df_any_schedule(step):
    """the job is right however Hadoop runs it"""
    step.is_right_under_any_schedule()


@check("df", weight=1, after=[test_df_any_schedule])
def test_df_memory(step):
    """the reducer holds one word's documents at most"""
    step.needs_little_memory()


@check("tfidf", weight=2)
def test_tfidf(step):
    """each row gets its score"""
    step.passes(step.trials.round(0))


@check("tfidf", weight=1, after=[test_tfidf])
def test_tfidf_any_schedule(step):
    """the job is right for any N_DOCS, however Hadoop runs it"""
    step.is_right_under_any_schedule()
    step.is_right_at_scale()


@check("keywords", weight=2)
def test_keywords(step):
    """each document gets its best K words, ranked"""
    step.passes(step.trials.round(0))


@check("keywords", weight=2, after=[test_keywords])
def test_keywords_any_schedule(step):
    """the job is right for any K, however Hadoop runs it"""
    step.is_right_under_any_schedule()


@check("keywords", weight=1, after=[test_keywords_any_schedule])
def test_keywords_memory(step):
    """the reducer holds one document's words at most"""
    step.needs_little_memory()


@check(
    "chain",
    after=[
        test_tf_any_schedule,
        test_df_any_schedule,
        test_tfidf_any_schedule,
        test_keywords_any_schedule,
    ],
)
def test_chain(step):
    """the four jobs work on each other's output"""
    step.is_right_chained()
