"""The card table, which several routers answer with."""
