"""Plays a trained player's file of format 1, whose network has other inputs. Its play must never change."""
