"""What is left to say of a mapper when no plainer cause was found."""

from dataclasses import replace

from mrlab.checks.diagnoses import Evidence, diagnosis

MAX_RECORDS = 4


@diagnosis(
    "The mapper is right for each record alone, and wrong when one task gets several.",
    "What does it keep from one record to the next? What must start anew?",
)
def mapper_carries_over(e: Evidence) -> bool:
    """The job passes when each record has a map task of its own. A set, a list or a variable that
    belongs to one record is still filled when the next begins."""
    subject, trial = e.subject, e.smallest.trial
    if not e.may_rerun or e.hazards or not e.smallest.difference:
        return False
    if subject.alone not in (None, "mapper") or subject.chained or subject.lab.named_inputs:
        return False
    case = subject.case_of(trial.case.texts, trial.case.parameters)
    records = [record for file in case.files.values() for record in file]
    if not 2 <= len(records) <= MAX_RECORDS:
        return False
    apart = replace(case, files={f"record-{n}": [record] for n, record in enumerate(records)})
    return subject.expected(apart) == list(e.smallest.expected) and e.passes(case=apart)
