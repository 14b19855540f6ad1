"""The parts of a club that stay on the disk until something asks for them.

A handler or a view that needs such a part raises one of these. Since it has changed nothing, whoever called it can
load the part and simply call it again.
"""


class NotLoaded(Exception):
    pass


class TableNotLoaded(NotLoaded):
    def __init__(self, match: int) -> None:
        self.match = match


class EveningNotLoaded(NotLoaded):
    def __init__(self, evening: int) -> None:
        self.evening = evening


class HistoryNotLoaded(NotLoaded):
    pass
