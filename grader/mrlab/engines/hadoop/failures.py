"""Why a job failed. Hadoop's client says only "code 1", and leaves the traceback in YARN's logs."""

import re
from time import monotonic, sleep

from mrlab.engines.base import Cause, Observer, Role, TaskFailure, ends_in_memory_error
from mrlab.engines.hadoop.clients import Client
from mrlab.engines.hadoop.submission import ClientLog
from mrlab.errors import MrlabError
from mrlab.streaming.errors import BadPathError, RejectedJobError
from mrlab.streaming.job import Job

# By its class, since `yarn` on PATH may be JavaScript's.
YARN_LOGS = ("hadoop", "org.apache.hadoop.yarn.client.cli.LogsCLI")
LOG_SECONDS = 45  # YARN gathers the logs some seconds after a job's end
STDERR_BYTES, SYSLOG_BYTES = 1 << 18, 1 << 23  # of the end of each
NO_ANSWER = r"ConnectException|UnknownHost|NoRouteToHost|EOFException|SafeMode|safe mode"
# Java's own lines in a task's stderr, and the folder of each script there, which is gone by now.
NOT_THE_SCRIPTS = r'(?m)^log4j:WARN .*\n|(?<=File ")/\S*/container_\w+/(?:\./)?'

# The first that matches the attempt's Java error wins.
CAUSES: tuple[tuple[str, Cause], ...] = (
    (r"Cannot run program", "not-started"),
    (r"Timed out after \d+ secs", "stalled"),
    (r"beyond the '\w+' memory limit|OutOfMemoryError|(?:[Ee]xit code is|with code) 137", "memory"),
    (r"No space left on device", "disk"),
    (r"subprocess (?:failed|exited) with (?:error )?code", "exit"),
    (r"Broken pipe|subprocess exited successfully|Stream closed", "stopped-reading"),
)


def out_of_time(job: Job, log: ClientLog, seconds: float) -> TaskFailure:
    if not log.has_started:
        raise MrlabError(
            f"The job waited {seconds:g} s and never started, so it was killed. Is the cluster "
            "busy? `yarn application -list` shows its jobs."
        )
    role: Role = "mapper" if log.progress[0] < 1 or not job.reducer else "reducer"
    reason = f"The job was killed at its time limit of {seconds:g} s."
    return _failure(job, f"{role[0]}_000000", role, "cpu", None, reason)


def explain(client: Client, job: Job, log: ClientLog, observer: Observer) -> TaskFailure:
    """Raises MrlabError if the job did not start, or the cluster is to blame."""
    text = log.text
    ending = re.search(r" failed with state (\w+) due to: (.*)", text)
    if not ending:
        raise _not_finished(log)
    if ending[1] == "KILLED":
        raise MrlabError(f"Somebody killed the job: {ending[2]}")
    failed = re.search(r"Task failed task_(\d+_\d+_([mr]_\d+))", ending[2])
    if not failed:
        if re.match(r"Application \w+ failed \d+ times", ending[2]):
            raise MrlabError(f"Hadoop lost the job, through no fault of the scripts: {ending[2]}")
        return _failure(job, "m_000000", "mapper", "framework", None, ending[2])

    attempt = rf"attempt_{failed[1]}_\d+"
    logs = TaskLogs(client, log, observer)
    master = logs.fetch("syslog", SYSLOG_BYTES, "-am", "-1", until=attempt)
    # Both logs repeat each attempt's error, up to their next line that starts with a date.
    report = rf"(?:Diagnostics report from {attempt}: |{attempt}, Status : FAILED\n)"
    errors = re.findall(report + r"(.*?)(?=\n\d\d+[-/]\d\d|\Z)", f"{text}\n{master}", re.DOTALL)
    error = next(
        (error for error in errors if "Error" in error), errors[0] if errors else ending[2]
    )

    role: Role = "mapper" if failed[2].startswith("m") else "reducer"
    if "CombinerRunner" in error or "combineAndSpill" in error:
        role = "combiner"
    cause = next((cause for words, cause in CAUSES if re.search(words, error)), None)
    if not cause:
        return _failure(job, failed[2], role, "framework", None, _root_cause(error))

    stderr = f"{_root_cause(error)}\nFor more: yarn logs -applicationId {log.application}\n"
    if container := re.search(rf"Assigned container (container_\w+) to {attempt}", master):
        end = "End of LogType:stderr"
        dump = logs.fetch("stderr", STDERR_BYTES, "-containerId", container[1], until=end)
        if contents := re.search(rf"^LogContents:\n(.*)\n{end}", dump, re.DOTALL | re.MULTILINE):
            stderr = re.sub(NOT_THE_SCRIPTS, "", contents[1])
    code = re.search(r"subprocess \w+ with (?:error )?code (\d+)", error)
    status = int(code[1]) if code else None
    if ends_in_memory_error(stderr):
        cause = "memory"
    # Hadoop may notice the closed pipe before it notices the status.
    if cause == "stopped-reading" and "Traceback (most recent call last)" in stderr:
        cause, status = "exit", 1
    return _failure(job, failed[2], role, cause, status, stderr)


class TaskLogs:
    def __init__(self, client: Client, log: ClientLog, observer: Observer) -> None:
        self._client, self._log, self._observer = client, log, observer
        self._deadline = monotonic() + LOG_SECONDS

    def fetch(self, name: str, size: int, *which: str, until: str) -> str:
        """The log's end, once it holds `until`; empty if YARN keeps no logs."""
        command = [*YARN_LOGS, "-applicationId", self._log.application, *which]
        command += ["-log_files", name, "-size", str(-size)]
        while True:
            self._observer.progress(*self._log.progress)
            text = self._client.run(command, timeout=120).stdout.decode(errors="replace")
            if re.search(until, text):
                return text
            if monotonic() > self._deadline:
                return ""
            sleep(0.5)


def _failure(
    job: Job, task: str, role: Role, cause: Cause, status: int | None, stderr: str
) -> TaskFailure:
    command = getattr(job, role) or ""
    return TaskFailure(
        task=task, role=role, command=command, cause=cause, status=status, stderr=stderr
    )


def _root_cause(error: str) -> str:
    """A Java stack trace's deepest message."""
    causes = re.findall(r"^Caused by: (.*)", error, re.MULTILINE) or [error.partition("\n")[0]]
    return re.sub(r"^(Error: )?([\w.$]+(Exception|Error): )*", "", causes[-1]).strip()


def _not_finished(log: ClientLog) -> MrlabError:
    lines = [line.strip() for line in log.lines if not line.startswith("\t") and line.strip()]
    complaints = [line for line in lines if re.search(r" ERROR |^Exception|^-\w+ : ", line)]
    reason = (complaints or lines or ["Hadoop's client was killed."])[0 if complaints else -1]
    reason = _root_cause(
        re.sub(r'^.* ERROR \S+: (Error Launching job : )?|^.* "main" ', "", reason)
    )
    if re.search(r"already exists|Input (path|Pattern)|Not a file", reason):
        return BadPathError(reason)
    if (
        log.application
        or (log.status or 0) > 125
        or log.status == 5
        or re.search(NO_ANSWER, log.text)
    ):
        return MrlabError(f"Hadoop did not finish the job: {reason}")
    return RejectedJobError(reason)
