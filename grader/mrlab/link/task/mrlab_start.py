"""The script that Hadoop starts: `python3 mrlab_start.py ROLE VERSION BUNDLE`.

It keeps to syntax that any Python 3 reads, so that another version gets as far as the message.
"""

import sys

if __name__ == "__main__":
    role, expected, bundle = sys.argv[1:]
    found = ".".join(map(str, sys.version_info[:2]))
    if found != expected:
        sys.exit(
            "\n--- mrlab.link: the task failed ---\n"
            "The workers have Python " + found + ", and your functions come from Python "
            + expected + ". A function runs only on its own version. Set MRLAB_PYTHON to the "
            "workers' command for Python " + expected + ", or use link.connect('cluster')."
        )  # fmt: skip
    sys.path[:1] = [bundle]
    from mrlab.link.task.main import main

    main(role)
