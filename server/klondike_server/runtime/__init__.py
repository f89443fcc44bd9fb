"""What every feature needs: time, jobs, keys, documents and limits."""
