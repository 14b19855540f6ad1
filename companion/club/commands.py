"""What can be done outside any one match. taps/naming.py says how a command names someone."""

from enum import StrEnum

from companion.club.members import CameraKind, TextSize, Theme
from companion.game.matches.pairing import Pairing
from companion.table.command import Command


class MemberCommand(Command):
    """It changes only the settings of whoever sends them."""


class ChooseTheme(MemberCommand):
    theme: Theme


class ChooseTextSize(MemberCommand):
    size: TextSize


class ChooseLanguage(MemberCommand):
    code: str | None  # None follows the device


class Switch(StrEnum):
    SPEAKS = "speaks"
    SOUNDS = "sounds"
    HANDS_FREE = "hands_free"


class SetSwitch(MemberCommand):
    switch: Switch
    is_on: bool


class PutOffReminder(MemberCommand):
    """The one to save a backup."""


class SitAs(MemberCommand):
    person: int | None  # None for an onlooker


class ChooseCamera(MemberCommand):
    is_for_the_host = True
    entered = "value"
    kind: CameraKind
    value: int | str = ""


class PlanCommand(Command):
    """A change to the sender's own plan for a match. A place is an index into everyone present."""


class ChooseGame(PlanCommand):
    name: str  # of a preset, or of saved house rules


class ChangePlannedRule(PlanCommand):
    entered = "value"
    name: str
    value: int | str = 0


class ResetPlannedRules(PlanCommand): ...


class SaveHouseRules(PlanCommand):
    entered = "name"
    name: str = ""


class AddPlace(PlanCommand):
    entered = "name"
    name: str = ""
    person: int | None = None
    is_new: bool = False


class SeatSoMany(PlanCommand):
    """Adds places with no name, or takes the last of those away."""

    count: int


class PlaceCommand(PlanCommand):
    place: int


class RemovePlace(PlaceCommand): ...


class SwapPlaces(PlaceCommand):
    entered = "other"
    other: int = 0


class RenamePlace(PlaceCommand):
    entered = "name"
    name: str = ""
    person: int | None = None
    is_new: bool = False


class StartFrom(PlaceCommand):
    entered = "total"
    total: int = 0


class NameTeam(PlanCommand):
    entered = "name"
    side: int
    name: str = ""


class UseTables(PlanCommand):
    count: int


class StartPlanned(Command):
    is_sure: bool = False  # that a player who is already in an evening is no namesake


class StartDemo(Command):
    preset: str


class DeletingCommand(Command):
    is_for_the_host = True
    match: int


class DeleteMatch(DeletingCommand): ...


class BringBackMatch(DeletingCommand): ...


class WipeMatch(DeletingCommand):
    """Wipes a deleted match for good."""


class EveningCommand(Command):
    evening: int


class ChoosePairing(EveningCommand):
    pairing: Pairing


class Arrive(EveningCommand):
    entered = "name"
    name: str = ""
    person: int | None = None
    is_new: bool = False


class GoHome(EveningCommand):
    person: int


class StartNext(EveningCommand):
    """Two people who tap at once start one match, and both are shown it."""

    after: int  # the evening's newest match, as it was shown
    table: int | None = None  # whose new match to show


class PeopleCommand(Command): ...


class AddPerson(PeopleCommand):
    entered = "name"
    name: str = ""
    person: int | None = None
    is_new: bool = False


class RenamePerson(PeopleCommand):
    """The new name shows in every match of theirs, past ones too."""

    is_for_the_host = True
    entered = "name"
    person: int
    name: str = ""
    is_sure: bool = False  # that someone else of that name is another person


class MergePerson(PeopleCommand):
    """The two are one player, who was written in two ways."""

    is_for_the_host = True
    person: int
    into: int


class RemovePerson(PeopleCommand):
    """They leave the lists to pick from. Their matches keep their name, and typing it brings them back."""

    person: int


class Form(StrEnum):
    MESSAGE = "message"
    PICTURE = "picture"
    SPREADSHEET = "spreadsheet"
    RECORD = "record"


class ExportMatch(Command):
    match: int
    form: Form


class ExportEvening(Command):
    evening: int
    form: Form


class ExportRecords(Command):
    """The records of players and of pairs, over the evenings between two days."""

    since: str
    until: str
    form: Form
