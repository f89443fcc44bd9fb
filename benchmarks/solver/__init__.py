"""The solver, par, the hints, the grades and the reviews, over many deals."""
