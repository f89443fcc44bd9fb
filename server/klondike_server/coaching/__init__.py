"""What the solver tells a player: hints, pars and reviews."""
