"""The job is right under one schedule, and wrong under another that Hadoop may choose."""

from mrlab.checks.diagnoses import Evidence, diagnosis, rankings


@diagnosis(
    "The job relies on the order of the values under one key.",
    "A shell's sort orders whole lines. What does Hadoop sort by?",
)
def value_order(e: Evidence) -> bool:
    """Hadoop sorts by key alone, and a key's values arrive in any order. If the reducer needs an
    order, or groups by a part of the value, that field must be part of the key."""
    if rankings.ties_broken_otherwise.detect(e):  # the same fault, in plainer words
        return False
    if "values" in e.hazards:
        return True
    return bool(e.found.by("reducer")) and not e.found.failure and e.passes(values="reversed")


@diagnosis(
    "The job is right with one reducer, and wrong with several.",
    "Each reducer sees only its share of the keys. Which rows must meet, and do they share a key?",
)
def needs_one_reducer(e: Evidence) -> bool:
    """Rows meet only if they are sent to one partition. A total, a document count or a top list
    that a reducer works out covers its own keys alone, and a special key reaches one reducer."""
    return "reducers" in e.hazards and not _crashes_on_nothing(e)


@diagnosis(
    "The job is right only while one mapper sees a whole file.",
    "A file is cut into splits, each with a new mapper. What does yours remember, or sum up?",
)
def needs_one_split(e: Evidence) -> bool:
    """A line number, the previous line or a total kept in a mapper starts anew at each split. What
    a mapper works out is partial, and the reducer must merge it."""
    return "splits" in e.hazards and not _crashes_on_nothing(e)


@diagnosis(
    "The job is wrong when a task is lost and runs again.",
    "What does the script keep outside its own output?",
)
def not_repeatable(e: Evidence) -> bool:
    """Hadoop throws a failed attempt's output away and starts anew. Files that it wrote elsewhere
    stay, so a task must depend on its input alone."""
    return "retry" in e.hazards


def _crashes_on_nothing(e: Evidence) -> bool:
    run = e.smallest.failed_run
    return bool(run and not run.stdin)
