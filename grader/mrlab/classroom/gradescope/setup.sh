#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the image.
set -euo pipefail
umask 022

# Scripts run on this Python, so all may read it. The grader holds the answers, so only root may.
export UV_PYTHON_INSTALL_DIR=/opt/mrlab-python
install -d -m 700 /opt/mrlab

if ! python3 -m pip --version >/dev/null 2>&1 || ! ldconfig -p | grep libseccomp.so.2 >/dev/null; then
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends \
        ca-certificates libseccomp2 python3-pip
fi
python3 -m pip install --quiet --no-cache-dir --target /opt/mrlab/uv uv

uv=(/opt/mrlab/uv/bin/uv --no-cache --no-config --system-certs)
"${uv[@]}" venv --python 3.15 /opt/mrlab/venv # downloads Python if the image has no 3.15
"${uv[@]}" pip install --python /opt/mrlab/venv /autograder/source/*.whl pyseccomp
rm -r /opt/mrlab/uv

# Scripts may not write compiled modules, so each would spend its CPU time on compiling them anew.
python=(/opt/mrlab/venv/bin/python -I)
"${python[@]}" -m compileall -qq -x '/(tests?|idlelib|site-packages)/' \
    "$("${python[@]}" -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')"

# A lab that does not load fails the build, and not the first student.
"${python[@]}" -m mrlab.classroom.gradescope.autograder --rehearse
