from functools import partial

from mrlab.checks import check


def is_right_about(step, topic):
    step.is_right_on(partial(step.lab.cases.topic, step.subject.step.name, topic))


@check("summary", weight=3)
def test_records(step):
    """each record gives one row, however many lines it takes"""
    is_right_about(step, "records")


@check("summary", weight=2, after=[test_records])
def test_markup(step):
    """nesting, attributes, entities and CDATA are read as XML"""
    is_right_about(step, "markup")


@check("summary", weight=2, after=[test_records])
def test_rules(step):
    """white space, missing parts and long texts follow the rules"""
    is_right_about(step, "rules")


@check("summary", weight=2, after=[test_records])
def test_malformed(step):
    """a malformed record is skipped and counted"""
    is_right_about(step, "malformed")


@check("summary", weight=1, after=[test_markup, test_rules, test_malformed])
def test_any_schedule(step):
    """the job is right however Hadoop runs it"""
    step.passes(*step.trials.hazardous(), step.trials.sample())


@check("summary", weight=1, after=[test_markup, test_rules, test_malformed])
def test_memory(step):
    """the reducer holds one of many records at a time"""
    step.needs_little_memory()


@check("links", weight=2)
def test_pages(step):
    """each target gets the number of pages that link to it"""
    is_right_about(step, "records")


@check("links", weight=1, after=[test_pages])
def test_page_markup(step):
    """links are sought in a page's first text, read as XML"""
    is_right_about(step, "markup")


@check("links", weight=2, after=[test_pages])
def test_targets(step):
    """targets are tidied by the rules, and count once for each page"""
    is_right_about(step, "rules")


@check("links", weight=2, after=[test_pages])
def test_skipped(step):
    """redirects and malformed pages are skipped and counted"""
    is_right_about(step, "skipped")


@check("links", weight=1, after=[test_page_markup, test_targets, test_skipped])
def test_links_any_schedule(step):
    """the job is right however Hadoop runs it"""
    step.passes(*step.trials.hazardous(), step.trials.sample())


@check("links", weight=1, after=[test_page_markup, test_targets, test_skipped])
def test_links_memory(step):
    """the reducer holds one of many targets at a time"""
    step.needs_little_memory()
