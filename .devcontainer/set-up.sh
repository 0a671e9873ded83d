#!/usr/bin/env bash
# Installs mrlab from this repository, and makes a workspace. It keeps any work that is there.
set -euo pipefail

python3 -m pip install --user --quiet --no-warn-script-location .
python3 -m mrlab init my-labs
