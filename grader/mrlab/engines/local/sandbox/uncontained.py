"""The agent where it has no container: a seccomp filter stands in for what that would deny."""

import errno
import socket
import sys

import pyseccomp

from mrlab.engines.local.sandbox import agent

# io_uring can open sockets by itself. What the others make would outlive the script.
DENIED = ("io_uring_setup", "shmget", "msgget", "semget", "add_key", "request_key", "keyctl")


def confine() -> None:
    """Holds for this process and all that it starts, which can gain no privileges either."""
    rules, refuse = pyseccomp.SyscallFilter(pyseccomp.ALLOW), pyseccomp.ERRNO(errno.EACCES)
    rules.add_rule(refuse, "socket", pyseccomp.Arg(0, pyseccomp.NE, socket.AF_UNIX))
    for call in DENIED:
        rules.add_rule(refuse, call)
    rules.load()


if __name__ == "__main__":
    confine()
    agent.main(int(sys.argv[1]))
