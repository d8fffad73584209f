"""What a writer says of a board that its game could not show."""

import mswp


def cannot_hold(format: str, what: str) -> mswp.Error:
    return mswp.Error(f"{format} cannot hold {what}: use --format rows, graph or json")
