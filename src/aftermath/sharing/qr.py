"""A link as a QR code, two modules to a cell.

The upper one is the cell's background, which also fills any gap that a terminal leaves between its lines.
"""

_QUIET_ZONE = 4
LOWER_HALF = "▄"


def cells(link: str) -> list[list[tuple[int, int]]]:
    """Row by row, whether the upper and the lower module are dark."""
    import segno

    code = segno.make_qr(link, error="l")
    rows = [list(row) for row in code.matrix_iter(border=_QUIET_ZONE)]
    rows += [[0] * len(rows[0])] * (len(rows) % 2)
    return [list(zip(upper, lower, strict=True)) for upper, lower in zip(rows[::2], rows[1::2], strict=True)]


def ansi_lines(link: str) -> list[str]:
    shades = (231, 16)
    return [
        "".join(f"\x1b[48;5;{shades[upper]};38;5;{shades[lower]}m{LOWER_HALF}" for upper, lower in row) + "\x1b[0m"
        for row in cells(link)
    ]
