"""Secrets: unknowns that are not cells."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from mswp.errors import Error
from mswp.forms.values import Value, as_value

SecretValues: TypeAlias = Mapping[str, Value]
"""The value of each secret, by its name."""

_MAX_VALUES = 64


@dataclass(frozen=True)
class Secret:
    """An unknown that is dealt with the mines and is as hidden as they are, but is not a cell.

    A form may name it wherever it names a cell. Secrets with the same `name` are the same secret.

    Attributes:
        name: Its name in files and results.
        values: Its possible values: at most 64 whole numbers or words.
        says: How a value is put into words for a player: a template such as `"B stands for {}"`,
            or a mapping with a phrase for each value.
        usual: A value that is too ordinary to list. Findings and files leave it out.
    """

    name: str
    values: Sequence[Value] = (0, 1)
    _: KW_ONLY
    says: str | Mapping[Any, str] = field(default="", compare=False)
    usual: Value | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and self.name.strip() and self.name.isprintable()):
            raise Error(f"a secret's name is one line of text, not {self.name!r:.60}")
        given = self.values if isinstance(self.values, Iterable) else ()
        if not 0 < len(values := tuple(dict.fromkeys(map(as_value, given)))) <= _MAX_VALUES:
            raise Error(f"the secret {self.name!r} needs from 1 to {_MAX_VALUES} values")
        if not isinstance(self.says, str) and not self.says.keys() >= set(values):
            raise Error(f"`says` of the secret {self.name!r} needs a phrase for each value")
        object.__setattr__(self, "values", values)

    def describe(self, value: Value) -> str:
        """Return the statement that the secret has this `value`."""
        if isinstance(self.says, str):
            return (self.says or f"{self.name} is {{}}").replace("{}", str(value))
        return self.says[value]

    def deny(self, values: Sequence[Value]) -> str:
        """Return the statement that the secret has none of these `values`."""
        if isinstance(self.says, str):
            *first, last = map(str, values)
            denied = f"{', '.join(first)} or {last}" if first else last
            if " is {}" in self.says:
                return self.describe(f"not {denied}")
            return f"{self.name} is not {denied}"
        return f"it is not true that {' or that '.join(map(self.describe, values))}"


def by_name(secrets: Iterable[Secret]) -> dict[str, Secret]:
    """Each secret once. Raises `Error` if two with one name have different values."""
    found: dict[str, Secret] = {}
    for secret in secrets:
        if found.setdefault(secret.name, secret) != secret:
            raise Error(f"two secrets with different values have the name {secret.name!r}")
    return found


def facts_about(secrets: Mapping[str, Secret], values: SecretValues) -> tuple[str, ...]:
    """The values that are worth listing, in words."""
    known = [(secret, values[name]) for name, secret in secrets.items() if name in values]
    return tuple(secret.describe(value) for secret, value in known if value != secret.usual)
