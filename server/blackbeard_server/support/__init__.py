"""What any server needs: settings, the clock, logs, metrics, tasks and rates."""
