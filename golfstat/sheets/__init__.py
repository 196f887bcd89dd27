"""Reading the score sheets that people keep: file → pages → tables → columns with roles → entries → games."""
