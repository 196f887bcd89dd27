"""The open forms, in which a card that is turned up stays in view of all."""
