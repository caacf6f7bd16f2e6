"""The program, which the module is held against."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def run(*arguments):
    command = [os.environ["ROLLATLAS"], *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def output(*arguments):
    done = run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def written(file):
    """A file of the program's. A figure from Python records only the version, so the command is taken out."""
    return re.sub(r"(?<=\d): rollatlas .*(?=</metadata>)", "", file.read_text("utf-8"))
