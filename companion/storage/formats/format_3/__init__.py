"""Brings what format 2 stored to format 3: people by id, and one document for each table, evening and device."""
