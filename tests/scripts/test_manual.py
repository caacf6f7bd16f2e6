"""Types the manual's shell examples, page by page, and holds the output to what the page shows."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```(sh|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# What keeps an example quick. A target of make is only looked up, and a revision is not built.
SMALLER = [
    (r"--max-k \d+", "--max-k 2"),
    (r"--shard 1/8", "--shard 1/1"),
    (r"^make (\S+).*", rf'make --dry-run -C "{ROOT}" \1'),
    (r"^(scripts/diff-revision.sh).*", r"test -x \1"),
]
# The user's own files that the examples name.
FILES = """
mkdir results my-solids
cp -r "$ROOT/results/thesis" results/
cp -r results/thesis DIR
ln -s "$ROOT/results/census" "$ROOT/results/puzzles" results/
ln -s "$ROOT/data" "$ROOT/scripts" .
rollatlas export j1 -o my-solid.off
cp my-solid.off my-solids/
printf 'start 0 0\\ntop 1\\nnorth 2\\n1 3 6\\n. 3 2\\n' | tee BOARD > board.txt
echo '{"edges": [[0, 1, [1, 0]], [1, 2, [0, 1]], [2, 0, [0, 1]]]}' > FILE
"""


def examples(page):
    """Each command, with the lines that are shown after it."""
    for kind, block in BLOCK.findall(page.read_text("utf-8")):
        block = block.replace("\\\n", "")
        if kind == "sh":
            yield from ((line, []) for line in block.splitlines() if line and not line.startswith("#"))
        else:
            for command, *shown in map(str.splitlines, re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]):
                yield command, shown


def type_in(command, folder):
    path = f"{Path(os.environ['ROLLATLAS']).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "ROOT": str(ROOT), "MAKEFLAGS": ""}
    line = [shutil.which("bash"), "-ec", command]
    return subprocess.run(line, cwd=folder, env=environment, check=False, capture_output=True, text=True)


class Manual(unittest.TestCase):
    def check(self, command, shown, folder):
        for pattern, replacement in SMALLER:
            command = re.sub(pattern, replacement, command)
        done = type_in(command, folder)
        status = 2 if shown[:1] and shown[0].startswith("error:") else int("Failing:" in "".join(shown))
        self.assertEqual(done.returncode, status, done.stderr)
        if shown:
            lines = (r"(?:.*\n)*" if line == "…" else re.escape(line) + r"\n" for line in shown)
            self.assertRegex(done.stderr if status == 2 else done.stdout, rf"\A{''.join(lines)}\Z")

    def test_every_example_works_and_prints_what_is_shown(self):
        pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        self.assertGreater(sum(1 for page in pages for _ in examples(page)), 0)
        for page in pages:
            with tempfile.TemporaryDirectory() as folder:
                self.assertEqual(type_in(FILES, folder).stderr, "")
                for command, shown in examples(page):
                    with self.subTest(page=page.name, command=command):
                        self.check(command, shown, folder)

    def test_every_link_leads_to_a_file_and_a_heading(self):
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
            text = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
            for link in re.findall(r'(?:\]\(|href="|src=")(?!http)([^)" ]+)', text):
                with self.subTest(page=page.name, link=link):
                    file, _, anchor = link.partition("#")
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                        names = [
                            re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
                        ]
                        self.assertIn(anchor, names)
