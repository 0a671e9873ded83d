"""Lays out the jars that Maven collected, and writes `all.jar`, which stands for all of them.

A class-data archive fits one classpath in one order, and `lib/*` has no fixed order.
"""

import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

collected, share = map(Path, sys.argv[1:])
for folder in ("lib", "tools", "web"):
    shutil.copytree(collected / folder, share / folder)

# Hadoop's own jars come first: most look-ups end there.
jars = sorted(share.rglob("*.jar"), key=lambda jar: (not jar.name.startswith("hadoop"), jar.name))
class_path = "\n  ".join(str(jar.relative_to(share)) for jar in jars)

with ZipFile(share / "all.jar", "w") as index:
    index.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\nClass-Path: {class_path}\n")
    # Each JVM parses Hadoop's defaults many times over, and most of their text is prose.
    for jar in jars:
        with ZipFile(jar) as archive:
            for name in archive.namelist():
                if name.endswith("-default.xml") and "/" not in name:
                    defaults = ElementTree.fromstring(archive.read(name))
                    for setting in defaults:
                        for description in setting.findall("description"):
                            setting.remove(description)
                    text = ElementTree.tostring(defaults, encoding="unicode")
                    index.writestr(name, ElementTree.canonicalize(text, strip_text=True))
