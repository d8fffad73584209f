"""The plugin that registers the built-in strategies."""

import mswp


@mswp.hookimpl
def register_strategies(register: mswp.RegisterStrategy) -> None:
    register(
        "best",
        f"{__name__}.lookahead:best",
        help="The cell that wins most often: it looks ahead and searches endgames. "
        "Needs the kernel.",
    )
    register(
        "deep",
        f"{__name__}.lookahead:deep",
        help="Like `best`, but it takes several times as long to win a little more. "
        "Needs the kernel.",
    )
    register("safest", f"{__name__}.simple:safest", help="The cell least likely to be a mine.")
    register("random", f"{__name__}.simple:random", help="Any hidden cell that is not marked.")
