"""The live widgets. Only this folder uses ipywidgets, ipycanvas and anywidget."""
