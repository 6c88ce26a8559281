"""What one check found."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"  # the table plays, with something missing
    FAILED = "failed"


@dataclass(frozen=True)
class Finding:
    status: Status
    detail: str
    cure: str | None = None


def from_fault(status: Status, fault: object) -> Finding:
    """A fault's text is its cause and then its cure, which is the last sentence."""
    cause, _, cure = str(fault).rpartition(". ")
    return Finding(status, f"{cause}.", cure) if cause else Finding(status, cure, "Put that right and retry.")
