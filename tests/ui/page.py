"""A stand-in for the browser, which knows only what goes over the wire."""

import json
import zlib


class Page:
    def __init__(self, widget, name="one"):
        self.screen, self.name = widget.children[1], name
        self.views = []
        self.ahead = []
        self.screen.observe(lambda change: self.views.append(change.new), "view")
        self.asked = []
        self.screen.send = self._receive

    def _receive(self, message, buffers=()):
        self.ahead.extend(json.loads(zlib.decompress(buffer)) for buffer in buffers)
        if message["event"] == "call back":
            self.asked.append(message["number"])

    def call_back(self):
        self.tell("called back", number=self.asked.pop(0))

    @property
    def view(self):
        return self.screen.get_state("view")["view"]

    @property
    def pictures(self):
        """The commands of each new picture, since `forget`."""
        names = [self.first_name, *(view["name"] for view in self.views)]
        new = (view for view, old in zip(self.views, names, strict=False) if view["name"] != old)
        return [view["animation"] or view["still"] for view in new]

    def forget(self):
        self.first_name = self.view["name"]
        self.views.clear()
        self.ahead.clear()
        return self

    def tell(self, event, **fields):
        data = {"method": "custom", "content": {"event": event, **fields}}
        self.screen.comm.handle_msg({"content": {"data": data}, "buffers": []})
        return self

    def greet(self, density=1, still=False):
        return self.tell("hello", density=density, still=still)

    def press(self, *meanings, first=None, seen=None, hurried=False):
        first = first or self.view["answered"].get(self.name, 0) + 1
        keys = [[meaning, seen or self.view["number"], "", hurried] for meaning in meanings]
        self.tell("keys", page=self.name, first=first, keys=keys)


def view_of(widget):
    return widget.children[1].get_state("view")["view"]


def notes_of(widget):
    return "\n".join(note[0] for note in view_of(widget)["notes"])
