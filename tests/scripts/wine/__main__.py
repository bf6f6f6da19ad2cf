"""Run the Windows build under Wine: python3 tests/run.py wine

It needs wine, tmux and micromamba, and keeps about 1 GB in .wine for the next run.
"""

import os
import shutil
import subprocess
import sys

from tests.run import ROOT, requirements

FOLDER = ROOT / ".wine"
PYTHON = FOLDER / "python"
VERSION = "3.12"
WINE = {
    "WINEPREFIX": str(FOLDER / "prefix"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "wbemprox=d;mscoree=d;mshtml=d",  # wbemprox crashes platform.system().
    "LANG": "C.UTF-8",
    "WINDOWS_PYTHON": str(PYTHON / "python.exe"),
}
_EXTRA_PACKAGES = ["colorama", "pytest-rerunfailures"]
# Now and then Wine itself fails to start a process. No other failure is tried again.
_RETRY = ("--reruns", "2", "--only-rerun", "WinError 1359")
# Under tmux, Wine delivers no key until the process has peeked at its console once.
SITE_CUSTOMIZE = """\
import ctypes
kernel = ctypes.windll.kernel32
kernel.GetStdHandle.restype = ctypes.c_void_p
console, count = ctypes.c_void_p(kernel.GetStdHandle(-10)), ctypes.c_ulong()
kernel.PeekConsoleInputW(console, ctypes.create_string_buffer(64), 1, ctypes.byref(count))
"""


def call(*command):
    """Through pipes: Windows Python under Wine dies if its output is a file."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        process.stdin.close()
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    if process.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")


def set_up():
    packages = PYTHON / "Lib" / "site-packages"
    if (packages / "sitecustomize.py").exists():
        return
    shutil.rmtree(PYTHON, ignore_errors=True)
    platform = ("--platform", "win-64", "-c", "conda-forge")
    call("micromamba", "create", "-qy", *platform, "-p", PYTHON, f"python={VERSION}")
    # pip judges markers by the machine that it runs on, so those for Windows are named here.
    wanted = [line.split(";")[0] for line in requirements("test")] + _EXTRA_PACKAGES
    target = ("--platform", "win_amd64", "--python-version", VERSION, "--target", packages)
    call(sys.executable, "-m", "pip", "install", "-q", "--only-binary=:all:", *target, *wanted)
    (packages / "sitecustomize.py").write_text(SITE_CUSTOMIZE)


def main():
    if missing := [tool for tool in ("wine", "tmux", "micromamba") if not shutil.which(tool)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    os.environ.update(WINE)
    os.environ.pop("DISPLAY", None)
    os.makedirs(WINE["WINEPREFIX"], exist_ok=True)
    set_up()
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    try:
        # Wine's own services would hold our pipes open, so they start apart, and stay.
        subprocess.run(["wineserver", "-p"], **quiet)
        subprocess.run(["wineboot", "-i"], check=True, **quiet)
        call(sys.executable, "-m", "pytest", "-qx", "tests/scripts/wine/test_console.py")
        pytest = ("wine", WINE["WINDOWS_PYTHON"], "-m", "pytest", "-q", "-n", "2")
        call(*pytest, *_RETRY, *sys.argv[1:])
    finally:
        subprocess.run(["wineserver", "-k"], **quiet)


if __name__ == "__main__":
    main()
