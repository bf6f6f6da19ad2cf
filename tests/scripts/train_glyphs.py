"""Train the network that names the tiles of a screenshot, and write its weights.

python3 tests/run.py glyphs

It learns from made-up skins alone, in the DejaVu, Liberation, FreeFont, Open Sans, Roboto and Noto
fonts, as far as they are installed.
"""

import io
from random import Random

import jax
import jax.numpy as jnp
import numpy as np
from PIL import Image, ImageOps

from minesweeper.formats.screenshots.glyphs import SIDE, Glyph, ink_of
from minesweeper.formats.screenshots.tiles import Axis, tiles_of
from tests.support.skins import Skin, as_sent, font_files

SKINS, EPOCHS, BATCH = 12_000, 5, 128
SIGNS = "0000HHHH111122334455667788FFFF*??"
LABELS = {"0": Glyph.NONE, "H": Glyph.NONE, "F": Glyph.FLAG, "*": Glyph.MINE, "?": Glyph.OTHER}
TARGET = "minesweeper/formats/screenshots/glyphs.npz"


def examples(seed):
    """Twenty tiles of one skin, cut a little off their lines, as the reader may cut them."""
    dice = Random(seed)
    skin = Skin(dice, font_files(held_out=False))
    if dice.random() < 0.15:  # Some games dim the numbers that are done.
        skin.inks = [
            tuple((3 * a + b) // 4 for a, b in zip(skin.open, ink, strict=True))
            if dice.random() < 0.5
            else ink
            for ink in skin.inks
        ]
    rows = ["".join(dice.choices(SIGNS, k=7)) for _ in range(6)]
    side = dice.choice([16, 16, 20, 24, 32, 40])
    picture = skin.board(rows, side)
    if dice.random() < 0.15:
        picture = ImageOps.invert(picture)
    scale = max(9 / side, dice.choice([1, 1, dice.uniform(0.4, 1.3)]))
    sent = Image.open(io.BytesIO(as_sent(picture, scale, dice.choice([None, 90, 70, 50, 35]))))
    pitch = sent.width / 7, sent.height / 6
    axes = (Axis(p * (1 + dice.gauss(0, 0.035)), p, n) for p, n in zip(pitch, (5, 4), strict=True))
    ink = ink_of(tiles_of(sent, *axes, SIDE).reshape(-1, SIDE, SIDE, 3))
    signs = (sign for row in rows[1:-1] for sign in row[1:-1])
    return ink.astype(np.float16), [LABELS[s] if s in LABELS else int(s) for s in signs]


def scores(weights, ink):
    *convolutions, hidden, hidden_bias, last, last_bias = weights
    for kernel, bias in zip(convolutions[::2], convolutions[1::2], strict=True):
        count, side = ink.shape[:2]
        ink = jax.lax.conv_general_dilated(
            ink, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC")
        )
        ink = jax.nn.relu((ink + bias).reshape(count, side // 2, 2, side // 2, 2, -1).max((2, 4)))
    return jax.nn.relu(ink.reshape(len(ink), -1) @ hidden + hidden_bias) @ last + last_bias


def loss(weights, ink, labels):
    return -jax.nn.log_softmax(scores(weights, ink))[jnp.arange(len(labels)), labels].mean()


@jax.jit
def adam_step(weights, means, squares, rate, ink, labels):
    error, slopes = jax.value_and_grad(loss)(weights, ink.astype(jnp.float32), labels)
    means = [0.9 * m + 0.1 * s for m, s in zip(means, slopes, strict=True)]
    squares = [0.99 * q + 0.01 * s * s for q, s in zip(squares, slopes, strict=True)]
    steps = (m / (jnp.sqrt(q) + 1e-8) for m, q in zip(means, squares, strict=True))
    weights = [w - rate * (step + 0.05 * w) for w, step in zip(weights, steps, strict=True)]
    return weights, means, squares, error


def main():
    made = [examples(seed) for seed in range(SKINS)]
    ink, labels = np.concatenate([m[0] for m in made]), np.concatenate([m[1] for m in made])
    dice, weights = np.random.default_rng(1), []
    for shape in ((3, 3, 4, 16), (3, 3, 16, 24), (3, 3, 24, 40), (360, 64), (64, 12)):
        spread = (2 / np.prod(shape[:-1])) ** 0.5
        weights += [dice.normal(0, spread, shape).astype("f"), np.zeros(shape[-1], "f")]
    state = weights, [0 * w for w in weights], [0 * w for w in weights]
    count = len(ink) // BATCH
    for epoch in range(EPOCHS):
        errors = []
        for number, chosen in enumerate(dice.permutation(count * BATCH).reshape(count, BATCH)):
            done = (epoch + number / count) / EPOCHS
            rate = 0.004 * min(20 * done + 0.01, 1 - done)
            *state, error = adam_step(*state, rate, ink[chosen], labels[chosen])
            errors.append(float(error))
        print(f"Epoch {epoch + 1}: loss {np.mean(errors):.4f}", flush=True)
    np.savez_compressed(TARGET, *(np.asarray(w, np.float16) for w in state[0]))


if __name__ == "__main__":
    main()
