"""A class list, pasted or as a school's register exports it, to its pupils' names."""

from pigtable.class_lists.errors import ClassListError, Problem
from pigtable.class_lists.pupils import MOST_PUPILS, ClassList, NameOrder, read_class_list
from pigtable.class_lists.rows import MOST_BYTES

__all__ = [
    "MOST_BYTES",
    "MOST_PUPILS",
    "ClassList",
    "ClassListError",
    "NameOrder",
    "Problem",
    "read_class_list",
]
