"""What every layer may use: errors, safe files and text helpers."""
