"""`hadoop-node master|worker` runs a node's daemons; `hadoop-node health` reports on them."""

import argparse
import sys

lazy from node import daemons, health

parser = argparse.ArgumentParser(prog="hadoop-node")
commands = parser.add_subparsers(dest="command", required=True)
for role in ("master", "worker"):
    commands.add_parser(role).add_argument("--no-gateway", action="store_true")
commands.add_parser("health").add_argument("--wait", type=float, default=0, metavar="SECONDS")
arguments = parser.parse_args()

if arguments.command == "health":
    sys.exit(health.main(arguments.wait))
daemons.main(arguments.command, with_gateway=not arguments.no_gateway)
