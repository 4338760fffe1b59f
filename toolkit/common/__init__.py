"""What every other package needs: errors, progress, options, credentials and temporary folders."""
