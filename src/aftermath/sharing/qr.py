"""A link as a QR code, in half-block characters."""

_QUIET_ZONE = 4
# By whether the upper and the lower module are dark.
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def lines(link: str) -> list[str]:
    """To be drawn black on white."""
    import segno

    code = segno.make_qr(link, error="l")
    rows = [list(row) for row in code.matrix_iter(border=_QUIET_ZONE)]
    rows += [[0] * len(rows[0])] * (len(rows) % 2)
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(_BLOCKS[modules] for modules in zip(upper, lower, strict=True)) for upper, lower in pairs]
