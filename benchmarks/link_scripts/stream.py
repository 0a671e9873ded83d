"""python stream.py export|read PATH PAIRS [--sequence-file]"""

import sys

from mrlab import link

action, path, count, *sequence_file = sys.argv[1:]
with link.connect("local") as hadoop:
    if action == "export":
        pairs = ((f"{number:0100}", number) for number in range(int(count)))
        hadoop.export(path, pairs, sequence_file=bool(sequence_file), overwrite=True)
    elif sum(number for _, number in hadoop.read(path)) != sum(range(int(count))):
        sys.exit("The pairs that came back are not those that were exported.")
