"""The Typer commands: a thin file for each. Heavy imports wait until a command runs, so help is quick."""
