"""Bad arguments, Ctrl-C and forks."""

import _thread
import contextlib
import itertools
import multiprocessing
import signal
import tempfile
import threading
import time
import unittest
from pathlib import Path

import program
import rollatlas
from rollatlas import Solid, Tiling

THREADS = Path("/proc/self/task")


class Errors(unittest.TestCase):
    def test_messages_are_the_programs(self):
        cases = [
            ("cubbe", "1u02", rollatlas.Error),
            ("1u02", "cube", rollatlas.Error),
            ("cube", "3.3.3.3.3", rollatlas.Error),
            ("cube", "5u-0000000000000000", rollatlas.Error),
            ("no/such.off", "1u02", FileNotFoundError),
        ]
        for solid, tiling, kind in cases:
            with self.assertRaises(kind) as caught:
                rollatlas.inspect(solid, tiling)
            self.assertIn(f": {caught.exception}\n", program.run("inspect", solid, tiling).stderr)

    def test_a_text_is_no_list(self):
        self.assertRaisesRegex(TypeError, "a list of solids, not str", rollatlas.classify, "cube", ["1u02"])
        self.assertRaisesRegex(TypeError, "a list of tilings, not str", rollatlas.classify, ["cube"], "1u02")

    def test_a_text_is_no_start_tile_or_goal(self):
        pair = rollatlas.inspect("cube", "1u02")
        calls = [
            lambda value: rollatlas.inspect("cube", "1u02", start=value),
            lambda value: value in pair.area(),
            pair.route,
            pair.tiling.corners,
        ]
        for call, text in itertools.product(calls, ["0,0,0", "x", b"\0\0\0"]):
            self.assertRaisesRegex(TypeError, "not (str|bytes)", call, text)

    def test_an_id_beyond_enumeration_is_sent_to_from_form(self):
        for call in [Tiling, rollatlas.tilings]:
            self.assertRaisesRegex(rollatlas.Error, r"to Tiling\.from_form$", call, "13u-0000000000000000")

    def test_a_folder_of_junk_holds_no_solids(self):
        with tempfile.TemporaryDirectory() as folder:
            for name in ["a.txt", "b.txt"]:
                Path(folder, name).write_text("junk")
            self.assertRaisesRegex(rollatlas.Error, r"a\.txt: ", Solid, folder)

    def test_numbers_out_of_range_are_named(self):
        self.assertRaisesRegex(rollatlas.Error, "from 1 to 16, not -1", rollatlas.tilings, max_k=-1)
        self.assertRaisesRegex(
            rollatlas.Error, "faces 0 to 5, not 6", rollatlas.inspect, "cube", "1u02", (0, 6, 0)
        )
        self.assertRaisesRegex(rollatlas.Error, "cells 0 to 0, not 1", Tiling("1u02").corners, (1, 0, 0))

    def test_any_argument_gives_an_answer_or_an_ordinary_exception(self):
        """A panic would show as a RuntimeError, or as no Exception at all."""
        pair = rollatlas.inspect("j1", "1u02")
        calls = [
            Solid,
            Tiling,
            Tiling.from_form,
            rollatlas.solids,
            rollatlas.tilings,
            pair.route,
            pair.to_svg,
            pair.area().coverage,
            pair.tiling.corners,
            lambda value: rollatlas.tilings(max_k=value),
            lambda value: rollatlas.classify([value], ["1u02"]),
            lambda value: rollatlas.classify(["cube"], [value]),
            lambda value: rollatlas.inspect("cube", "1u02", value),
            lambda value: rollatlas.settle("cube", budget=value),
        ]
        numbers = [-1, 0, 17, 10**6, 2**31, 2**64, -(10**5000), 1.5]
        texts = ["", "\0", "\ud800", "0u", "0u01", "<1.1:0:,,:,>", "4294967295u1", "prism_0", b"cube"]
        sequences = [(), (0,), itertools.count(), *((n,) * size for n in numbers for size in (3, 4, 5))]
        for call, value in itertools.product(calls, [None, pair, *numbers, *texts, *sequences]):
            with contextlib.suppress(TypeError, ValueError):
                self.assertIsNot(call(value), NotImplemented)


class Threads(unittest.TestCase):
    def setUp(self):
        # A job that a shell starts in the background ignores the signal.
        self.addCleanup(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )

    def assert_interrupted(self, call):
        """The timer fires only if the GIL is released, and `extend` would keep a late answer."""
        answers = []
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.05, _thread.interrupt_main).start()
            answers.extend(map(call, [None]))
        self.assertEqual(answers, [])

    @unittest.skipUnless(THREADS.exists(), "threads cannot be listed")
    def test_ctrl_c_ends_a_search_that_would_not_end(self):
        before = set(THREADS.iterdir())
        self.assert_interrupted(lambda _: rollatlas.settle("j23", budget=2**62))
        for _ in range(6000):
            if set(THREADS.iterdir()) <= before:
                return
            time.sleep(0.01)
        self.fail("the search goes on")

    def test_ctrl_c_interrupts_enumeration(self):
        self.assert_interrupted(lambda _: rollatlas.tilings(max_k=12))
        self.assertEqual(len(rollatlas.tilings(max_k=6)), 1248)

    def test_ctrl_c_interrupts_classification(self):
        self.assert_interrupted(lambda _: rollatlas.classify(["cube"], ["3.4.6.4"] * 10**5 + ["no such"]))

    @unittest.skipUnless("fork" in multiprocessing.get_all_start_methods(), "there is no fork")
    def test_a_forked_process_can_classify(self):
        arguments = rollatlas.solids("thesis"), [Tiling("1u02")]
        expected = rollatlas.classify(*arguments)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertEqual(pool.apply_async(rollatlas.classify, arguments).get(60), expected)
