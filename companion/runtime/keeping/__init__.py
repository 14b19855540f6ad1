"""What lies between the club's state and the disk: loading and committing, backups and exports."""
