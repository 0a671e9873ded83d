"""Arguments in, exit status out."""

import gc
import os
import signal
import sys
from importlib import import_module

from mrlab.errors import MrlabError
lazy from mrlab.reports.visible import harmless

# These take Hadoop's own arguments, which no option parser may touch. Each names the module
# whose `main(command, arguments)` returns the exit status.
PASSTHROUGH = {"streaming": "streaming"} | dict.fromkeys(
    ["hadoop", "hdfs", "yarn", "mapred"], "hadoop"
)

ON_WINDOWS = """\
mrlab runs on Linux, macOS and WSL2, not on Windows itself. There are three ways in:
  WSL2            run `wsl --install` in PowerShell, then install mrlab inside it
  Dev container   open the course's repository in a hosted editor, or in VS Code with Docker
  Login server    ssh to a Linux machine of your school"""


def main() -> None:
    gc.set_threshold(100_000)  # by default, collections take a tenth of the start-up
    try:
        if sys.platform == "win32":
            raise MrlabError(ON_WINDOWS)
        # A kill, or a closed terminal, then cleans up as Ctrl-C does.
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:  # not under nohup
                signal.signal(number, signal.default_int_handler)
        command, *arguments = sys.argv[1:] or [""]
        if module := PASSTHROUGH.get(command):
            sys.exit(import_module(f"mrlab.cli.{module}").main(command, arguments))
        import_module("mrlab.cli.app").app(prog_name="mrlab")
    except BrokenPipeError:
        os._exit(128 + signal.SIGPIPE)  # as under `| head`; leaving so flushes nothing
    except (MrlabError, OSError) as error:
        print(f"mrlab: {harmless(_told(error))}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def _told(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
