"""The format of the stored file: its tables, its JSON, and the migrations from earlier formats."""
