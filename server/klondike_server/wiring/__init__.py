"""What a feature declares, and the services that it is handed."""
