# The fight on pp. 50-51 of the Player's Manual. These are its dice:
#   lethality replay examples/worked-example.yaml --dice 5,4,9,12,6,3,3,6,10,10
name: The book's worked example
characters:
  Kanuki: { preset: kanuki }
  Street Thug: { preset: street-thug }
