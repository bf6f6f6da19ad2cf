"""Timers, peers and the lines of the report."""

import os
import resource
import shutil
import subprocess
import sys
import time


def find_peer(name):
    folders = [os.path.dirname(sys.executable), os.environ["PATH"], "/usr/games"]
    return shutil.which(name, path=os.pathsep.join(folders))


def cpu(work, *arguments, **options):
    started = time.process_time()
    work(*arguments, **options)
    return time.process_time() - started


def sgt_seconds(level, count):
    """CPU time a board, less the program's start-up; None without Debian's sgt-puzzles."""

    def total(boards, size):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([program, "--generate", str(boards), size], check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    if not (program := find_peer("sgt-mines")):
        return None
    return (total(count, level.replace("/", "n")) - total(1, "9x9n10")) / count


def report(work, figure, unit, limit=None):
    verdict = "" if limit is None else f"target {limit:g}: {'met' if figure <= limit else 'MISSED'}"
    print(f"  {work:<52}{figure:>10.3f} {unit:<6}{verdict}", flush=True)


def compare(work, ours, theirs, peer, limit=None):
    report(work, 1000 * ours, "ms")
    if theirs is None:
        print(f"    {peer} is missing, so there is no ratio")
    else:
        report(f"  to {peer} ({1000 * theirs:.3f} ms)", ours / theirs, "x", limit)
