"""The forms in which a clue or a law is declared.

A form measures the mines in some cells. The game evaluates it on the true layout and the solver
inverts it, so the two cannot disagree.
"""

from mswp.forms.base import Cases, Form
from mswp.forms.groups import Connected, Regions
from mswp.forms.scans import Automaton, Function, Scan, Sum
from mswp.forms.secrets import Secret, SecretValues
from mswp.forms.values import Value, as_value

__all__ = [
    "Automaton",
    "Cases",
    "Connected",
    "Form",
    "Function",
    "Regions",
    "Scan",
    "Secret",
    "SecretValues",
    "Sum",
    "Value",
    "as_value",
]
