"""The cell finder, as the judge imports it."""

from mswp.notation import Names

__all__ = ["Names"]
