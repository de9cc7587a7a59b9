"""The live widget.

Glossary:
    page       one browser's view of a widget; a widget may have several, or none
    view       all that a page shows at one moment: a picture, and the words around it
    note       a message beside the board, such as an error in a student's function
    awake      some page shows the widget, so it is worth drawing
    presenter  what stands between a widget's game and its pages
    mode       playing, or replaying

Reading order:
    game_widget.py      the traits and the public methods
    traits.py           its two kinds of trait
    live_box.py         its habits as an ipywidget; `GameCanvas` builds on this too
    presenter.py        keys in, views out, errors as notes; `GameCanvas` has one too
    outputs.py          which prints become notes, and which go to an Output widget
    game_presenter.py   the presenter of a Game. Its parts follow
    modes.py            what a key does, in play and in a replay; keys.py has their tables
    subscription.py     the hold on the game
    observers.py        when observers hear of a change
    autoplay.py         a bot or a replay that plays on
    board_view.py       the tiles
    status.py           the words around them; remarks.py and stages.py are its parts
    autosave.py         keep a file in step with a game
    link/               the wire between the kernel and the page
    page/               the JavaScript and the CSS
    lab/                an extension for JupyterLab
"""
