"""Print, as JSON, what ms-toollib reads in a replay: `python replay_child.py CLASS FILE`.

The library aborts the whole process on a file that it dislikes, so this runs as a child.
"""

import json
import sys
from importlib import import_module
from typing import Any


def _clicks(video: Any) -> list[tuple[int, str, int, int, bool]]:
    """The library counts each kind of click, which says what each mouse event was."""
    clicks, before = [], (0, 0, 0)
    for event in video.events:
        counters = event.key_dynamic_params
        counts = (counters.left, counters.right, counters.double)
        useful = event.useful_level > 0
        if event.event.is_mouse() and (useful or sum(counts) > sum(before)):
            mouse = event.event.unwrap_mouse()
            chord = event.useful_level == 3 or counts[2] > before[2]
            move = "chord" if chord else "flag" if event.useful_level == 1 else "dig"
            x, y = mouse.x // video.pix_size + 1, mouse.y // video.pix_size + 1
            clicks.append((round(event.time * 1000), move, x, y, useful))
        before = counts
    return clicks


def main(reader: str, path: str) -> None:
    video = getattr(import_module("ms_toollib"), reader)(path)
    video.parse()
    video.analyse()
    video.current_time = 1e9
    rows = [[value == -1 for value in row] for row in video.board]
    found = {"rows": rows, "ms": round(video.rtime * 1000), "won": video.is_completed}
    print(json.dumps(found | {"clicks": _clicks(video)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
