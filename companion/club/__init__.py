"""What spans tables: people, evenings, history and each device. `ClubState` holds it all, and `handle` changes it."""
