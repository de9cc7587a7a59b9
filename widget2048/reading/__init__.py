"""From what people type to plain numbers and directions, or to an error that names the cause."""
