"""What every feature needs: time, jobs, keys, documents and limits. Nothing here knows of solitaire."""
