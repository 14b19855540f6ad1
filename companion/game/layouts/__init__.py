"""How the tiles on the table may branch. The round, the check of a photo and the live referee all ask these."""

from companion.game.choices import Shape
from companion.game.layouts.chicken_foot import ChickenFoot
from companion.game.layouts.line import Layout
from companion.game.layouts.spinner import Spinner
from companion.game.layouts.trains import TrainLayout

LAYOUTS: dict[Shape, Layout] = {
    Shape.LINE: Layout(),
    Shape.SPINNER: Spinner(),
    Shape.TRAINS: TrainLayout(),
    Shape.CHICKEN_FOOT: ChickenFoot(),
}

__all__ = ["LAYOUTS", "Layout"]
