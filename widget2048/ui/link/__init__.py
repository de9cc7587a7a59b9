"""The wire between the kernel and the page. It knows no game."""
