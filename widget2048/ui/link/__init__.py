"""The wire between the kernel and the page. It knows no game.

Glossary:
    batch   the ipycanvas commands that draw one picture
    ahead   pictures that are sent before a key asks for them

Reading order:
    screen.py     take numbered keys from the pages, and send them views
    painter.py    turn graphics into batches; commands.py reads a batch back
    presence.py   whether any page still looks
    timers.py     do something later, or not too often
    round_trip.py run a task where it can fill an Output widget
    display.py    a widget's output in a cell
    hotline.py    stop Autoplay while a cell runs
"""
