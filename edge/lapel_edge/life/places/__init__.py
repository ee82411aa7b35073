"""Where the wearer is and has been. Coordinates stay in the device's tables; only names leave."""

from lapel_edge.life.places.known import current_place
from lapel_edge.life.places.track import Fix, add_track

__all__ = ["Fix", "add_track", "current_place"]
