"""The first release's `expert`, which stored runs and files of player format 1 still play. It must never change."""
