"""The wire between the kernel and the page. It knows no game.

Reading order:
    screen.py            take numbered keys from the pages, and send them views
    messages.py          the names of what they say
    hosts.py             whether an output gets the live widget, or the picture alone
    painter.py           turn a picture into a batch of ipycanvas commands
    presence.py          whether any page still looks
    timers.py            do something later, or not too often
    round_trip.py        run a task where it can fill an Output widget
    control_channel.py   stop Autoplay while a cell runs
"""
