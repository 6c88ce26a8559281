"""Everything that a player reads or hears, as whole sentences in the table's language.

Each module words one subject. Ask for a sentence when it is shown: the language can change at any time.
"""
