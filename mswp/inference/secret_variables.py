"""Secrets as Boolean variables."""

from collections.abc import Iterable, Mapping

from mswp.errors import Error
from mswp.forms import Secret, SecretValues, Value
from mswp.inference.constraints import FIRST_SECRET, ExactCount, Forced


class SecretVariables:
    """A secret with two values is one variable, which is true for the second.

    Any other has a variable for each value, exactly one of which is true.
    """

    def __init__(self) -> None:
        self.by_name: dict[str, Secret] = {}
        self._variables: dict[Secret, tuple[int, ...]] = {}
        self._owners: list[Secret] = []

    def of(self, secret: Secret) -> tuple[int, ...]:
        """The variables of a secret, which are new if it has not been named before."""
        if secret not in self._variables:
            if self.by_name.setdefault(secret.name, secret) != secret:
                raise Error(f"two secrets with different values have the name {secret.name!r}")
            first, size = len(self._owners), 1 if len(secret.values) == 2 else len(secret.values)
            self._variables[secret] = tuple(
                range(FIRST_SECRET + first, FIRST_SECRET + first + size)
            )
            self._owners += [secret] * size
        return self._variables[secret]

    def variables(self) -> range:
        return range(FIRST_SECRET, FIRST_SECRET + len(self._owners))

    def domain(self, secret: Secret) -> ExactCount | None:
        """The constraint that a secret has exactly one value, if it needs one."""
        return None if len(secret.values) == 2 else ExactCount(self.of(secret), 1)

    def meaning(self, variable: int) -> tuple[Secret, Value]:
        """The secret of a variable, and its value if the variable is true."""
        secret = self._owners[variable - FIRST_SECRET]
        place = variable - self._variables[secret][0]
        return secret, secret.values[1 if len(secret.values) == 2 else place]

    def assignment(self, values: SecretValues) -> Forced:
        """The variables of the secrets that have these values."""
        variables = (v for name in values for v in self.of(self.by_name[name]))
        meanings = {variable: self.meaning(variable) for variable in variables}
        return {v: values[secret.name] == value for v, (secret, value) in meanings.items()}

    def values(self, known: Mapping[int, bool]) -> dict[str, Value]:
        """The secrets whose values follow from these variables. Cells among them are ignored."""
        found = {}
        for variable in filter(known.__contains__, self.variables()):
            secret, value = self.meaning(variable)
            if known[variable]:
                found[secret.name] = value
            elif len(secret.values) == 2:
                found[secret.name] = secret.values[0]
        return found

    def statements(self, known: Mapping[int, bool]) -> list[str]:
        """What these variables say, with one statement for each secret."""
        values, denied = self.values(known), dict[Secret, list[Value]]()
        for variable in filter(known.__contains__, self.variables()):
            secret, value = self.meaning(variable)
            denied.setdefault(secret, []).append(value)
        return [
            secret.describe(values[secret.name]) if secret.name in values else secret.deny(others)
            for secret, others in denied.items()
        ]


def cells_only(variables: Iterable[int]) -> list[int]:
    return [variable for variable in variables if variable < FIRST_SECRET]


def has_secrets(variables: Iterable[int]) -> bool:
    return max(variables, default=0) >= FIRST_SECRET
