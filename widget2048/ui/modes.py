"""Playing and replaying. Each knows its keys, what they do, and what it has to say."""

from ..bots.choosers import Chooser, chooser_for
from ..bots.hints import hint
from ..model.game import go_to_move, snapshot_of
from ..model.timeline import Snapshot
from ..reading.moves import DIRECTIONS
from .autoplay import Autoplay
from .autosave import is_lent_to_a_replay, return_to_play
from .keys import GAME_KEYS, REPLAY_KEYS
from .link.screen import Key, Note
from .remarks import Notepad
from .status import ModeStatus, notes_on
from .subscription import Subscription


class Playing:
    keys = GAME_KEYS

    def __init__(self, subscription: Subscription, autoplay: Autoplay, notepad: Notepad) -> None:
        self._subscription = subscription
        self._autoplay = autoplay
        self._notepad = notepad

    def takes(self, key: Key) -> bool:
        return key.meaning in self.keys.values()

    def act(self, key: Key, was_playing: bool) -> None:
        game = self._subscription.game
        if is_lent_to_a_replay(game):
            return_to_play(game)
            note = Note("A replay had moved this game. It is back where play stopped.")
            self._notepad.set_notes(self._subscription.now, [note])
        elif key.meaning == "autoplay":
            if not was_playing:
                self.start(chooser_for("expectimax"))
        elif key.meaning not in DIRECTIONS:
            self._obey(key.meaning)
        elif was_playing or not self._subscription.saw_the_win():  # nobody can rush past the win
            move = game.move(key.meaning)
            if not move:
                self._notepad.set_notes(self._subscription.now, notes_on(move))

    def _obey(self, command: str) -> None:
        game = self._subscription.game
        if command == "undo":
            game.undo()
        elif command == "redo":
            game.redo()
        elif command == "new game":
            game.restart()
        elif command == "hint":
            self._notepad.set_hint(self._subscription.now, hint(game))
        elif command == "keep going":
            self._subscription.forget_the_win()

    def go_to(self, number: int) -> None:
        go_to_move(self._subscription.game, number)

    def start(self, bot: Chooser) -> None:
        self._autoplay.start(self._subscription.game, bot)

    def leave(self) -> None:
        self._notepad.set_hint(self._subscription.now, None)

    def status(self, snapshot: Snapshot) -> ModeStatus:
        now = snapshot.now
        is_over = now.over
        is_usable = {
            "undo": now.previous is not None,
            "redo": snapshot.undone is not None,
            "hint": not is_over,
            "autoplay": not is_over,
        }
        celebrating = self._subscription.saw_the_win()
        ending = ""
        if is_over and now.won:
            ending = "You win! Game over"
        elif is_over:
            ending = "Game over"
        elif celebrating or (self._autoplay.running and now.won):
            ending = "You win!"
        if is_lent_to_a_replay(self._subscription.game):
            note = "A replay has moved this game. Any key brings it back to where play stopped."
            return ModeStatus(is_usable, note=note)
        takes_moves = not (celebrating or self._autoplay.running)
        return ModeStatus(is_usable, ending, celebrating, takes_moves)


class Replaying:
    keys = REPLAY_KEYS

    def __init__(self, subscription: Subscription, autoplay: Autoplay) -> None:
        self._subscription = subscription
        self._autoplay = autoplay

    def takes(self, key: Key) -> bool:
        return key.meaning in self.keys.values() or key.meaning == "go to"  # from the slider

    def act(self, key: Key, was_playing: bool) -> None:
        snapshot = snapshot_of(self._subscription.game)
        targets = {
            "back": snapshot.now.moves - 1,
            "forward": snapshot.now.moves + 1,
            "first": 0,
            "last": snapshot.total_moves,
            "go to": key.number,
        }
        if key.meaning in targets:
            self.go_to(targets[key.meaning])
        elif not was_playing:
            self.start()

    def go_to(self, number: int) -> None:
        go_to_move(self._subscription.game, number, is_a_replay=True)

    def start(self, bot: Chooser | None = None) -> None:
        """Play the moves that are there, whatever the bot. From the last one, begin again."""
        snapshot = snapshot_of(self._subscription.game)
        if snapshot.now.moves == snapshot.total_moves:
            self.go_to(0)
        self._autoplay.start(self._subscription.game, None)

    def leave(self) -> None:
        return_to_play(self._subscription.game)

    def status(self, snapshot: Snapshot) -> ModeStatus:
        """Give no ending, since the last board is there to be looked at."""
        number = snapshot.now.moves
        total = snapshot.total_moves
        is_usable = {"autoplay": total > 0, "back": number > 0, "forward": number < total}
        return ModeStatus(is_usable, place=f"Move {number} of {total}")
