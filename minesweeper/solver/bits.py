"""Names for the tricks that treat an integer as a row of bits."""


def lowest_bit(bits: int) -> int:
    """Its place. Negating flips all the bits above it, so `&` leaves it alone."""
    return (bits & -bits).bit_length() - 1


def low_bits(count: int) -> int:
    return (1 << count) - 1
