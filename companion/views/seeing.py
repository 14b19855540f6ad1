"""Every screen, including those that cannot be made until numpy has loaded."""

from companion.views import places
from companion.views.refereeing import live, verdict
from companion.views.screens import SCREENS, Screens

ALL_SCREENS: Screens = {**SCREENS, places.LineCheck: verdict.screen, places.Referee: live.screen}
