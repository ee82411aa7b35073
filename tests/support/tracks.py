from datetime import timedelta
from functools import reduce
from math import cos, radians
from operator import xor

from lapel_edge.life.places.geometry import Point
from lapel_edge.life.places.track import Fix, add_track
from lapel_edge.life.upkeep import keep_up
from tests.support.world import NOON


def point(north=0, east=0):
    """So many metres from a square in Lisbon."""
    return Point(38.71234 + north / 111_195, -9.13987 + east / 111_195 / cos(radians(38.71)))


def minute(number):
    return NOON + timedelta(minutes=number)


HOME, OFFICE, CAFE = point(), point(north=2000), point(north=2000, east=600)


def stay(device, where, start, end):
    add_track(device, [Fix(minute(each), *where) for each in range(start, end + 1)])
    keep_up(device)


def sentence(body):
    return f"${body}*{reduce(xor, body.encode()):02X}\r\n"


def nmea(time, where, status="A"):
    """An RMC and a GGA sentence, for the north-west of the globe."""
    north, west = (divmod(abs(degrees) * 60, 60) for degrees in where)
    place = f"{north[0]:02.0f}{north[1]:07.4f},N,{west[0]:03.0f}{west[1]:07.4f},W"
    rmc = f"GPRMC,{time:%H%M%S},{status},{place},000.0,000.0,{time:%d%m%y},,,A"
    gga = f"GPGGA,{time:%H%M%S},{place},{int(status == 'A')},08,01.0,20.0,M,45.5,M,,"
    return sentence(rmc) + sentence(gga)
