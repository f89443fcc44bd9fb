"""The list of features, and the process that runs them."""
