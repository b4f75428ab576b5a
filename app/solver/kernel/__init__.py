"""The solver's hot loops, in C. Only `binding.py` calls them."""
