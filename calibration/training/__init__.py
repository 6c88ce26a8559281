"""The renderer and the recipe that build assets/model. docs/reader.md explains the method."""
