"""What the command prints: corpus scores, each segment's scores, or one segment's alignment."""
