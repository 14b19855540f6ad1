"""How the networks are run, and the arrays that go into them and come out."""
