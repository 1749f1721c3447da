"""The admin. Importing a module here registers its models."""
