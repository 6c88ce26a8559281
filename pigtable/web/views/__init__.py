"""A scene as the JSON that pages draw. Every sentence in it is whole, and in the table's language."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
