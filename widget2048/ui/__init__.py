"""The live widget.

Glossary:
    page     one browser's view of a widget; a widget may have several, or none
    view     all that a page shows at one moment: a picture, and the words around it
    note     a message beside the board, such as an error in a student's function
    awake    some page shows the widget, so it is worth drawing

Reading order:
    live_box.py       keys in, views out, errors as notes; `GameCanvas` builds on this too
    outputs.py        which prints become notes, and which go to an Output widget
    game_widget.py    the game; keys.py, status.py and board_view.py are its parts
    stages.py         what `explain=True` adds to the status
    traits.py         its kinds of trait, and their observers
    subscription.py   its hold on the game
    autoplay.py       a bot or a replay that plays on
    autosave.py       keep a file in step with a game
    link/             the wire between the kernel and the page
    page/             the JavaScript and the CSS
    lab/              an extension for JupyterLab
"""
