"""The names of the messages between the kernel and a page. The scripts in page/ have them too."""

from enum import Enum


class FromPage(str, Enum):
    HELLO = "hello"  # a page has begun to show the widget, or has reconnected
    KEYS = "keys"
    HERE = "here"  # the answer to ANYONE
    GONE = "gone"  # its last view of the widget was removed
    CALLED_BACK = "called back"  # the answer to CALL_BACK


class ToPage(str, Enum):
    FOCUS = "focus"
    BLUR = "blur"
    AHEAD = "ahead"  # the pictures of the next moves
    ANYONE = "anyone"  # does any page still show the widget?
    CALL_BACK = "call back"  # see round_trip.py
