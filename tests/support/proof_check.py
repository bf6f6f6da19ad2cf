"""A checker of proofs in their JSON form. It shares no code with the prover."""

from tests.support import naive


def can_all_hold(facts):
    """Each fact is (cells, least, most). Cells that lie in the same facts are tried together."""
    kinds = {}
    for cell in dict.fromkeys(cell for cells, _, _ in facts for cell in sorted(cells)):
        inside = tuple(n for n, (cells, _, _) in enumerate(facts) if cell in cells)
        kinds[inside] = kinds.get(inside, 0) + 1
    room, states = [len(cells) for cells, _, _ in facts], {(0,) * len(facts)}
    for inside, size in kinds.items():
        room = [left - size * (n in inside) for n, left in enumerate(room)]
        grown = (
            tuple(held + mines * (n in inside) for n, held in enumerate(state))
            for state in states
            for mines in range(size + 1)
        )
        states = {
            state
            for state in grown
            if all(facts[n][1] - room[n] <= state[n] <= facts[n][2] for n in inside)
        }
    return bool(states) and all(least <= 0 <= most for cells, least, most in facts if not cells)


def check_proof(position, steps, cell, mine=False):
    """Each step must follow from what it names, and the last one must settle the cell."""
    seen = naive.letters(position)
    covered = {c for c, letter in seen.items() if not letter.isdigit()}
    settled = {c: 1 for c, letter in seen.items() if letter == "?"}
    facts = [({tuple(c) for c in step["cells"]}, step["least"], step["most"]) for step in steps]
    standing, supposed = set(), None
    for number, step in enumerate(steps):
        cells, least, most = facts[number]
        assert cells and cells <= covered and step["text"].endswith(".")
        assert standing.issuperset(step["after"])
        premises = [facts[n] for n in step["after"]]
        for clue in map(tuple, step["clues"]):
            around = naive.around(clue, position) & covered
            premises.append((around, int(seen[clue]), int(seen[clue])))
        premises += [(covered, position.mines, position.mines)] * step["uses_count"]

        def possible(*more, premises=premises, settled=settled):
            found = [(c, sum(settled.get(x, 0) for x in c), a, b) for c, a, b in [*premises, *more]]
            return can_all_hold([(c - settled.keys(), a - n, b - n) for c, n, a, b in found])

        if step["kind"] == "suppose":
            assert not supposed
            supposed = facts[number], set(standing), dict(settled)
        elif step["kind"] == "contradiction":
            assert not possible()
            (assumed, was_mine, _), standing, settled = supposed
            assert (cells, least, most, len(cells)) == (assumed, 1 - was_mine, 1 - was_mine, 1)
            supposed = None
        else:
            assert not possible((cells, -1, least - 1)) and not possible((cells, most + 1, 10**6))
            assert step["kind"] == "search" or step["uses_count"] or len(premises) <= 3
        standing.add(number)
        if most == 0 or least == len(cells):
            settled = settled | dict.fromkeys(cells, int(most > 0))
    assert tuple(cell) in facts[-1][0] and settled[tuple(cell)] == mine
    return supposed
