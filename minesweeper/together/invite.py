"""The line that lets a friend in: where the host listens, and a code."""

import hmac
import re
import secrets
import socket
import sys
from contextlib import suppress
from typing import NamedTuple

from minesweeper.errors import InputError, quoted

LOOPBACK = "127.0.0.1"
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None can be taken for another.
_CODE_LENGTH = 10  # That is 49 bits.
_INVITE = re.compile(r"(\[[0-9A-Fa-f:.]{2,45}\]|[\w.-]{1,253}):([0-9]{1,5})/([A-Za-z0-9]{1,40})")
_LONGEST_TEXT = 2000
_SIOCGIFADDR = 0x8915  # Asks Linux for an interface's address.


class Invite(NamedTuple):
    address: str
    port: int
    code: str

    @property
    def place(self) -> str:
        address = f"[{self.address}]" if ":" in self.address else self.address
        return f"{address}:{self.port}"

    @property
    def line(self) -> str:
        return f"minesweeper join {self.place}/{self.code}"


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def proof_of(code: str, nonce: str) -> str:
    """It shows that a guest knows the code, which is never sent."""
    return hmac.new(code.upper().encode(), nonce.encode(), "sha256").hexdigest()


def is_invite(text: str) -> bool:
    """A link with a port is none."""
    if len(text) > _LONGEST_TEXT:
        return False
    return bool(re.search(r"minesweeper\s+join\s", text) or _INVITE.fullmatch(text.strip()))


def read_invite(text: str) -> Invite:
    """It may stand among other words."""
    found = _INVITE.search(text[:_LONGEST_TEXT])
    if not found or not 0 < int(found[2]) < 2**16:
        raise InputError(
            f"{quoted(text.strip())} is no invite; the host's lobby shows one, "
            "such as 192.168.1.20:24680/K7M2QX9RTA"
        )
    return Invite(found[1].strip("[]"), int(found[2]), found[3])


def own_addresses() -> list[str]:
    """This machine's, the likeliest for a friend first. Nothing is sent to find them."""
    found = []
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), socket.socket() as asker:
            for _, interface in socket.if_nameindex():
                with suppress(OSError):  # It has no address.
                    request = interface.encode().ljust(256, b"\0")
                    found.append(socket.inet_ntoa(fcntl.ioctl(asker, _SIOCGIFADDR, request)[20:24]))
    else:
        with suppress(OSError, UnicodeError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    reachable = [address for address in found if not address.startswith(("127.", "169.254."))]
    # Home networks are in 192.168, and containers in 172.
    reachable.sort(key=lambda address: (address[:8] != "192.168.", address[:4] == "172."))
    return reachable or [LOOPBACK]
